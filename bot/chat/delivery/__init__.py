"""What the bot does unasked: the worker, the scheduler, and the posts that they send."""
