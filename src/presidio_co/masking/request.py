"""What the texts of one request share."""

from collections.abc import Sequence

from presidio_co.recognizers.directory import Directory
from presidio_co.tally import Tally
from presidio_co.vault.token_map import TokenMap, Tokens


class Request:
    __slots__ = ("_tokens", "directories", "mask_blocked", "model_names", "tally")

    def __init__(
        self, directories: Sequence[Directory] = (), tokens: Tokens | None = None, *, mask_blocked: bool = False
    ) -> None:
        self.directories = directories
        self._tokens = tokens
        self.tally = Tally()
        self.mask_blocked = mask_blocked
        """Masks what the policy blocks instead of raising, for clients that let text through on an error."""
        self.model_names: dict[str, list[tuple[int, int]]] = {}
        """What `Masker.read_ahead` found."""

    @property
    def tokens(self) -> Tokens:
        if self._tokens is None:
            self._tokens = TokenMap()
        return self._tokens
