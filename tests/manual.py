"""The examples in docs/, as a reader would copy and run them."""

import re
import subprocess
import sys
from pathlib import Path

from clients import PATIENCE_SECONDS
from running import environment

DOCS = Path(__file__).parents[1] / "docs"
INTERPRETERS = {"python": [sys.executable, "-c"], "sh": ["bash", "-e", "-o", "pipefail", "-c"]}


def blocks(page, language):
    """The page's code blocks in one language, in order."""
    found = re.findall(rf"^```{language}\n(.*?)^```$", (DOCS / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    assert found, f"{page} has no {language} block"
    return found


def run_examples(page, language, folder, **variables):
    """Runs them as one script in `folder`, with these environment variables. Returns what it printed."""
    command = [*INTERPRETERS[language], "\n".join(blocks(page, language))]
    env = environment(**variables)
    ran = subprocess.run(
        command, cwd=folder, env=env, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout
