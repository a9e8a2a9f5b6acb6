"""What tests and tools share to drive the bot: a simulated server, and a stand-in for Discord."""
