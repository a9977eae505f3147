"""The agent: a model's tool calls, each decided by the action gate and carried out by the browser."""
