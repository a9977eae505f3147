"""MiniWoB++ as a test of what the agent can reach. See docs/agent.md."""
