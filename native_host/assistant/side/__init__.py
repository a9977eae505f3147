"""Small requests beside a conversation: its title, a suggestion and a summary."""
