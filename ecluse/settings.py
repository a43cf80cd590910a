"""Settings, from the environment or else from the file that `ecluse dev` writes."""

import re
from typing import Annotated, Any

from pydantic import (
    AnyUrl,
    BeforeValidator,
    Field,
    IPvAnyNetwork,
    UrlConstraints,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from ecluse.errors import invalid

_COMMA_SEPARATED = BeforeValidator(lambda text: text and text.replace(",", " ").split())
# A group's name may hold spaces.
_GROUPS = BeforeValidator(lambda text: text and [*filter(None, map(str.strip, text.split(",")))])
_SMTP = UrlConstraints(allowed_schemes=["smtp", "smtps"], host_required=True)


class Settings(BaseSettings):
    """Écluse's settings. Each is also listed in `docker-compose.yml` and `docs/deployment.md`."""

    model_config = SettingsConfigDict(
        env_prefix="ECLUSE_", env_file=".ecluse/env", env_ignore_empty=True, extra="ignore"
    )

    database_url: str | None = Field(None, repr=False)
    url: str = "http://127.0.0.1:8000"
    api_key: str | None = Field(None, repr=False)
    temporal_address: str | None = Field(None, validation_alias="TEMPORAL_ADDRESS")
    temporal_namespace: str | None = Field(None, validation_alias="TEMPORAL_NAMESPACE")
    temporal_ui_url: str = "http://127.0.0.1:8233"
    # The address of the server that `ecluse dev` runs.
    local_temporal: str | None = None
    # How long a silent worker keeps what it has claimed.
    lease_seconds: float = Field(10, ge=1)
    # How long running handlers get to finish after SIGTERM.
    grace_seconds: float = Field(25, ge=0)
    # The most connections to PostgreSQL that a worker's transactional stages use together.
    transactional_connections: int = Field(20, ge=1)
    retention_days: float = Field(30, gt=0)
    # How often open approvals are compared with an app's own directory.
    directory_poll_seconds: float = Field(60, gt=0)
    # The private networks that tenants' webhooks may reach, separated by commas.
    webhook_networks: Annotated[list[IPvAnyNetwork], NoDecode, _COMMA_SEPARATED] = []
    # The host application's page that sends a person on to a sign-in link.
    sign_in_url: str | None = Field(None, pattern="^https?://")
    # These switch OpenID Connect on.
    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: str | None = Field(None, repr=False)
    # The claim that names a person: their verified address, or else one that holds their id.
    oidc_claim: str = "email"
    # Whether the provider's addresses count although it does not call them verified.
    oidc_trust_email: bool = False
    # The only tenant whose people the provider signs in.
    oidc_tenant: str | None = None
    # The provider's groups whose members operate pipelines, and those whose members only watch.
    oidc_operators: Annotated[list[str], NoDecode, _GROUPS] = []
    oidc_viewers: Annotated[list[str], NoDecode, _GROUPS] = []
    # The claim that lists a person's groups, and the scopes that some providers want for it.
    oidc_groups_claim: str = "groups"
    oidc_extra_scopes: Annotated[list[str], NoDecode, _COMMA_SEPARATED] = []
    # Switches the e-mail subscriber on.
    smtp_url: Annotated[AnyUrl, _SMTP] | None = Field(None, repr=False)
    email_from: str = Field("Écluse <ecluse@localhost>", pattern=r"^[^@\n]+@[^@\s]+$")
    # These three switch Slack on, for one tenant.
    slack_bot_token: str | None = Field(None, repr=False)
    slack_signing_secret: str | None = Field(None, repr=False)
    slack_tenant: str | None = None
    # GovSlack has another.
    slack_api_url: str = "https://slack.com/api/"

    @field_validator("oidc_issuer", "slack_api_url")
    @classmethod
    def _cannot_be_overheard(cls, url: str | None) -> str | None:
        if url and not re.match(r"https://|http://(localhost|127\.0\.0\.1)(:\d+)?(/|$)", url):
            raise ValueError("give an https:// address; http:// is for localhost only")
        return url

    @property
    def uses_local_temporal(self) -> bool:
        """Whether Temporal is the server that `ecluse dev` runs."""
        return self.local_temporal is not None and self.local_temporal == self.temporal_address


def load_settings(**given: Any) -> Settings:
    """Read the settings. Those `given`, unless None, come before the environment."""
    try:
        settings = Settings()
    except ValidationError as error:
        faults = [{**f, "loc": [f"ECLUSE_{f['loc'][0]}".upper()]} for f in error.errors()]
        raise invalid(faults) from None
    return settings.model_copy(update={k: v for k, v in given.items() if v is not None})
