"""The language's keywords, from the one list that the tools must follow."""
from support import ROOT

ROWS = (ROOT / "grammar" / "keywords.txt").read_text(encoding="utf-8").splitlines()
KEYWORDS = [row.split()[0] for row in ROWS if row and not row.startswith("#")]
