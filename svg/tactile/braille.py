"""Print to Unified English Braille, through liblouis' `lou_translate`."""

import re
import subprocess
import textwrap
import unicodedata
from collections.abc import Iterable

from touchplot.recognizer.errors import SetupError
from touchplot.svg.tactile import Grade
from touchplot.svg.wording.sentences import tidy

MISSING = (
    "A tactile PDF needs the braille translator liblouis, and its program lou_translate was not found. On Debian or "
    "Ubuntu, run “sudo apt install liblouis-bin”. On macOS, run “brew install liblouis”. On Windows, unpack the ZIP "
    "from liblouis.io/downloads and add its bin folder to PATH. Then start Touchplot again."
)
TIMEOUT_SECONDS = 30
# Characters. lou_translate cuts a long line short without a word.
LONGEST_WORD = 40
# liblouis spells an unknown character as an escape with an eight-dot cell in it.
SIX_DOT = re.compile("[⠀-⠿]+")
SCRIPTS = {
    "⠔": re.compile(r"[⁺⁻]?[⁰¹²³⁴-⁹]+|(?<=\S)\^[-−+]?\d+(?:\.\d+)?"),
    "⠢": re.compile(r"[₊₋]?[₀-₉]+"),
}
MINUS = re.compile(r"(?<![\w%)])[-–](?=[$€£.]?\d)|(?<=\d[eE])-(?=\d)")


class Braille:
    def __init__(self, grade: Grade) -> None:
        self.grade = grade
        self.known: dict[str, str] = {}
        # Whether some character had no sign, and became a question mark.
        self.lost = False

    def __call__(self, text: str) -> str:
        """Cells, with plain spaces between the words."""
        self.learn([text])
        return " ".join(self.known[word] for word in _words(text))

    def learn(self, texts: Iterable[str]) -> None:
        """Translates many texts in one run. Word by word, since liblouis takes "2 2019" for the number 22019."""
        words = list({word for text in texts for word in _words(text) if word not in self.known})
        if not words:
            return
        written = list(map(self._rewrite, words))
        rare = list({character for word in written for character in word if not character.isascii()})
        unknown = [one for one, cells in zip(rare, self._translate(rare), strict=True) if not SIX_DOT.fullmatch(cells)]
        plainer = {ord(one): unicodedata.normalize("NFKD", one).encode("ascii", "ignore").decode() for one in unknown}
        self.lost |= not all(plainer.values())
        table = {code: text.strip() or "?" for code, text in plainer.items()}
        self.known.update(zip(words, self._translate([word.translate(table) for word in written]), strict=True))

    def _rewrite(self, word: str) -> str:
        """With true minus signs, and UEB's own signs for raised and lowered numbers, which liblouis passes on."""
        literal = "⠰" if self.grade == 2 else ""
        for level, pattern in SCRIPTS.items():
            for script in sorted(set(pattern.findall(word)), key=len, reverse=True):
                number = unicodedata.normalize("NFKC", script).lstrip("^").replace("-", "−")
                item = number if number[0].isdigit() else f"{literal}⠣{number}⠜"
                word = word.replace(script, literal + level + item)
        # After a number the signs need no mark that they are not contractions.
        return re.sub(r"(?<=\d)⠰([⠔⠢])⠰?", r"\1", MINUS.sub("−", word))

    def _translate(self, lines: list[str]) -> list[str]:
        if not lines:
            return []
        # Its own escapes, so that neither a backslash in the text nor the system's code page can get in the way.
        escaped = [re.sub(r"[^ -\[\]-~]", lambda one: f"\\x{min(ord(one[0]), 0xFFFD):04x}", line) for line in lines]
        command = ["lou_translate", "--forward", f"unicode.dis,en-ueb-g{self.grade}.ctb"]
        try:
            result = subprocess.run(
                command,
                input="\n".join(escaped) + "\n",
                capture_output=True,
                encoding="utf-8",
                timeout=TIMEOUT_SECONDS,
                check=False,
            )
        except FileNotFoundError:
            raise SetupError(MISSING) from None
        cells = result.stdout.splitlines()
        if result.returncode or len(cells) != len(lines):
            raise SetupError(f"liblouis could not write UEB braille. Install it again. It said: {result.stderr[:300]}")
        return cells


def _words(text: str) -> list[str]:
    words = tidy(unicodedata.normalize("NFC", text)).split()
    return [word[start : start + LONGEST_WORD] for word in words for start in range(0, len(word), LONGEST_WORD)]


def wrap(cells: str, width: int, runover: int = 0) -> list[str]:
    """Lines of at most `width` cells. Only a word that is longer than a line is divided."""
    return textwrap.wrap(cells, width, subsequent_indent=" " * runover)


def fit(cells: str, width: int, lines: int) -> list[str] | None:
    """As `wrap`, but None if that would divide a word or take more lines."""
    if max(map(len, cells.split()), default=0) > width:
        return None
    wrapped = wrap(cells, max(width, 1))
    return wrapped if len(wrapped) <= lines else None
