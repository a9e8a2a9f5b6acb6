"""`.env` as people and their editors save it."""

import pytest
from typer.testing import CliRunner

from bot.cli import NEEDS_OPERATOR, app
from bot.settings import Settings


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "PARKBOT_DATABASE"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=a.b-c\nPARKBOT_DATABASE=Zoë's games.db",
        'DISCORD_TOKEN="a.b-c"\nPARKBOT_DATABASE="Zoë\'s games.db"\n',
        "  DISCORD_TOKEN = ' a.b-c '  \n\nPARKBOT_DATABASE =\tZoë's games.db \n",
        "discord_token=a.b-c # Mine\nParkbot_Database=Zoë's games.db\nOTHER=1\n",
        "DISCORD_TOKEN=\nexport DISCORD_TOKEN=Bot a.b-c\nPARKBOT_DATABASE=Zoë's games.db\n",
    ],
)
def test_every_spelling_gives_the_same_settings(env_file, text, newline, encoding):
    env_file.write_text(text, encoding, newline=newline)
    settings = Settings()
    assert settings.discord_token.get_secret_value() == "a.b-c"
    assert settings.parkbot_database == env_file.with_name("Zoë's games.db")


def test_the_environment_outranks_the_file(env_file, monkeypatch):
    env_file.write_text("DISCORD_TOKEN=file")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    assert Settings().discord_token.get_secret_value() == "environment"


@pytest.mark.parametrize(
    ("line", "encoding", "cause"),
    [
        ("", "utf-16", "not UTF-8"),
        ("# Zoë's", "cp1252", "not UTF-8"),
        (r'PARKBOT_DATABASE="C:\new\table.db"', "utf-8", "PARKBOT_DATABASE: backslashes"),
        ("PARKBOT_DATABASE=.", "utf-8", "is not a file"),
        ("PARKBOT_DATABASE=~nobody-here/games.db", "utf-8", "PARKBOT_DATABASE: Could not determine home"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(env_file, line, encoding, cause):
    env_file.write_text(f"DISCORD_TOKEN=a.b-c\n{line}\n", encoding)
    # `backup` reads the same settings, and never connects.
    result = CliRunner().invoke(app, ["backup", "copy.db"])
    assert result.exit_code == NEEDS_OPERATOR
    assert cause in result.output
    assert "a.b-c" not in result.output
