"""The prompt and the debugger."""
