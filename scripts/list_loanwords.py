"""Write the katakana words that raw text's compounds are split into, each with its rank in chiVe."""

import gzip

from entpas.japanese.parsing.loanwords import KATAKANA, LEXICON
from entpas.zoo.japanese.chive import Chive

COMMONEST = 80_000

ranks = Chive().ranks(COMMONEST)
rows = sorted((rank, word) for word, rank in ranks.items() if len(word) > 1 and KATAKANA.fullmatch(word))
LEXICON.write_bytes(gzip.compress("".join(f"{word}\t{rank}\n" for rank, word in rows).encode("utf-8"), mtime=0))
