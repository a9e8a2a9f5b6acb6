"""The errors that Discord answers with, by the codes in its documentation."""


class Refusal(Exception):
    def __init__(self, status, code=0, message="", **more):
        super().__init__(message or f"Error {status}")
        self.status, self.code = status, code
        self.body = {"message": str(self), "code": code, **more}


class Malformed(Refusal):
    """A request that no state of the server would make right, so a fault in the bot."""

    def __init__(self, field, reason):
        errors = {"_errors": [{"code": "INVALID", "message": reason}]}
        for name in reversed(field.split(".")):
            errors = {name: errors}
        super().__init__(400, 50035, "Invalid Form Body", errors=errors)
        self.problem = f"{field}: {reason}"


UNAUTHORIZED = 401, 0, "401: Unauthorized"
UNKNOWN_CHANNEL = 404, 10003, "Unknown Channel"
UNKNOWN_GUILD = 404, 10004, "Unknown Guild"
UNKNOWN_MEMBER = 404, 10007, "Unknown Member"
UNKNOWN_MESSAGE = 404, 10008, "Unknown Message"
UNKNOWN_WEBHOOK = 404, 10015, "Unknown Webhook"
UNKNOWN_INTERACTION = 404, 10062, "Unknown interaction"
TOO_LARGE = 413, 40005, "Request entity too large"
ALREADY_ACKNOWLEDGED = 400, 40060, "Interaction has already been acknowledged."
TAG_REQUIRED = 400, 40067, "A tag is required to create a forum post in this channel"
MISSING_ACCESS = 403, 50001, "Missing Access"
EMPTY_MESSAGE = 400, 50006, "Cannot send an empty message"
CLOSED_DM = 403, 50007, "Cannot send messages to this user"
NOT_FOR_TEXT = 400, 50008, "Cannot send messages in a non-text channel"
MISSING_PERMISSIONS = 403, 50013, "Missing Permissions"
WRONG_CHANNEL_TYPE = 400, 50024, "Cannot execute action on this channel type"
EXPIRED_TOKEN = 401, 50027, "Invalid Webhook Token"
THREAD_ARCHIVED = 400, 50083, "Thread is archived"
THREAD_LOCKED = 403, 160005, "Thread is locked"
UPLOADS_LIMITED = 403, 400001, "Access to file uploads has been limited for this guild"
