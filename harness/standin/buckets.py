"""Rate limits: a window for each route and channel, and one over all of them."""

import time

GLOBAL = "global"
# Requests, and seconds. Discord fixes only the global limit, and tells the others in each reply's headers.
USUAL = 5, 1
LIMITS = {GLOBAL: (50, 1), "rename": (2, 600)}


class RateLimited(Exception):
    def __init__(self, wait, *, everywhere=False):
        self.body = {"message": "You are being rate limited.", "retry_after": wait, "global": everywhere}


class Buckets:
    def __init__(self):
        self.limits = dict(LIMITS)
        self._windows = {}  # When each ends, and the requests left in it.

    def spend(self, name, scope=None):
        """Count one request, and give the headers that say what is left."""
        now, (limit, seconds) = time.monotonic(), self.limits.get(name, USUAL)
        ends, left = self._windows.get((name, scope), (0, 0))
        if ends <= now:
            ends, left = now + seconds, limit
        if not left:
            raise RateLimited(ends - now, everywhere=name == GLOBAL)
        self._windows[name, scope] = ends, left - 1
        state = {"Bucket": name, "Limit": limit, "Remaining": left - 1, "Reset-After": f"{ends - now:.3f}"}
        return {f"X-RateLimit-{key}": str(value) for key, value in state.items()}

    def exhaust(self, name, scope, seconds):
        """Refuse this route in this channel for so long."""
        self._windows[name, scope] = time.monotonic() + seconds, 0
