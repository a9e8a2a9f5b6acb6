"""What the operator sets, in the environment or in `.env`."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    # utf-8-sig also reads the byte-order mark that Windows editors write.
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    parkbot_database: Path = Field(default_factory=lambda: user_data_path("parkbot", False) / "parkbot.db")

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, token: str | SecretStr) -> str | SecretStr:
        return token.strip().removeprefix("Bot ").strip() if isinstance(token, str) else token

    @field_validator("parkbot_database")
    @classmethod
    def _whole_path(cls, path: Path) -> Path:
        if not str(path).isprintable():
            raise ValueError("backslashes inside double quotes are escapes; write the path without quotes")
        try:
            path = path.expanduser().resolve()
            if path.exists() and not path.is_file():
                raise ValueError(f"{path} is not a file; name one, such as parkbot.db in a folder")
        except (OSError, RuntimeError) as error:
            raise ValueError(error) from None
        return path
