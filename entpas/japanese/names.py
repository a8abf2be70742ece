"""What to call each referent: the best name in its chain, so 山田さん and not 彼. All views share these."""

import re

from entpas.japanese.analysis import Analysis, Argument, ArgumentKind, Entity, Exophor, Referent
from entpas.japanese.lexicon import PLURAL
from entpas.japanese.wording.whole_names import Mentions, Name, NameKind

__all__ = ["Name", "NameKind", "Names"]

_NEAR = 40  # phrases
_OWN_WORDS = {Exophor.AUTHOR: NameKind.FIRST_PERSON, Exophor.READER: NameKind.SECOND_PERSON}
_MAY_BE_OWN_WORD = {
    Exophor.AUTHOR: re.compile("[私僕俺筆弊]|わた[しく]|あたし|ぼく|おれ|我々|当[社店方]"),
    Exophor.READER: re.compile("あなた|[貴御]社|貴[方殿]|皆[さ様]"),
}


class Names:
    """The names of one analysis. Each is worked out once, when it is first asked for."""

    def __init__(self, analysis: Analysis) -> None:
        self._document, self._entities = analysis.document, analysis.entities
        self.mentions = Mentions(analysis.document)
        self._entity_numbers: dict[Referent, int] = {}
        for number, entity in enumerate(analysis.entities):
            for phrase in entity.phrases:
                self._entity_numbers[phrase] = number
            if entity.exophor:
                self._entity_numbers[entity.exophor] = number
        self._links = {link.mention: link for link in analysis.links}
        self._certainties: dict[Referent, float] = {}
        self._of_referent: dict[Referent, Name] = {}
        self._of_entity: dict[int, Name] = {}

    def of(self, referent: Referent) -> Name:
        """The name of an argument's `referent`: the best of its chain, or its own if it is in none."""
        name = self._of_referent.get(referent)
        if name is None:
            name = self._of_referent[referent] = self._find(referent)
        return name

    def of_argument(self, argument: Argument) -> Name:
        """As `of`, but a name that stands in the predicate's own sentence is given as it is written there."""
        if isinstance(argument.referent, int) and argument.kind is not ArgumentKind.INTER:
            own = self.mentions.whole(argument.referent)
            if own.kind is NameKind.PROPER:
                return own
        return self.of(argument.referent)

    def of_phrase(self, index: int) -> Name:
        """The whole name that the text has at that phrase: 警視庁 for 庁は, and 彼 for 彼は."""
        return self.mentions.whole(index)

    def of_entity(self, entity: Entity) -> Name:
        name = self._of_entity.get(entity.phrases[0])
        if name is None:
            name = self._of_entity[entity.phrases[0]] = self._told_apart(self._choose(entity))
        return name

    def certainty(self, referent: Referent, name: Name) -> float:
        """How likely a mention is to be who the name says: that of the weakest link on the way to the name."""
        path = []
        certainty = 1.0
        while isinstance(referent, int) and referent not in name.phrases:
            if self.mentions.alone(referent).text in name.text:
                break
            if referent in self._certainties:
                certainty = self._certainties[referent]
                break
            if referent not in self._links:  # the chain opens here, and the name comes later
                named = self._links.get(name.phrases[-1]) if name.phrases else None
                certainty = named.probability if named else 1.0
                break
            path.append(self._links[referent])
            referent = path[-1].antecedent
        for link in reversed(path):
            certainty = self._certainties[link.mention] = min(certainty, link.probability)
        return certainty

    def entity_number(self, referent: Referent) -> int | None:
        """The index in `entities` of the chain that a referent is in."""
        return self._entity_numbers.get(referent)

    def identity(self, referent: Referent) -> Referent:
        """The same for all the mentions of one entity."""
        number = self._entity_numbers.get(referent)
        return referent if number is None else self._entities[number].exophor or self._entities[number].phrases[0]

    def is_inside_name(self, phrase: int, referent: Referent) -> bool:
        """Whether a link stays inside one word or name, as from 庁 to 警視. No view shows such a link."""
        if not isinstance(referent, int):
            return False
        first, last = (phrase, referent) if phrase < referent else (referent, phrase)
        if self.mentions.compound_start(last) <= first:
            # In 製品開発する, the verb takes the noun before it as any verb would.
            return self.mentions.alone(last).kind is not NameKind.CLAUSE
        title = self.mentions.title_around(first)
        return title is not None and last in title

    def distinct_mentions(self, entity: Entity) -> list[int]:
        """An entity's phrases, with one for each name: 高橋, 一郎 and 容疑者 may all be linked, and are one mention."""
        mentions: list[int] = []
        for phrase in entity.phrases:
            if mentions and self.is_inside_name(mentions[-1], phrase):
                mentions.pop()
            mentions.append(phrase)
        return mentions

    def _find(self, referent: Referent) -> Name:
        number = self._entity_numbers.get(referent)
        if isinstance(referent, Exophor):
            return self._own_word(referent) if number is None else self.of_entity(self._entities[number])
        own = self.mentions.whole(referent)
        # The chain of 花子 is hers alone, even where she stands in 太郎と花子.
        if own is not self.mentions.alone(referent):
            return own
        return self._told_apart(own) if number is None else self.of_entity(self._entities[number])

    def _told_apart(self, name: Name) -> Name:
        """青い傘, where the text has a 赤い傘 near it that is another thing."""
        if name.kind is not NameKind.COMMON or not (longer := self.mentions.with_modifier(name)):
            return name
        phrases, last = self._document.phrases, name.phrases[-1]
        word, identity = phrases[last].content_word, self.identity(last)
        for index in range(max(last - _NEAR, 0), min(last + _NEAR, len(phrases))):
            if phrases[index].content_word == word and self.identity(index) != identity:
                other = self.mentions.alone(index)
                if other.text == name.text and (its := self.mentions.with_modifier(other)) and its.text != longer.text:
                    return longer
        return name

    def _choose(self, entity: Entity) -> Name:
        """The first mention of the best kind. The writer and the reader are called what the text calls them."""
        mentions = [(phrase, self.mentions.alone(phrase)) for phrase in self.distinct_mentions(entity)]
        if entity.exophor in _OWN_WORDS:
            for _, name in mentions:
                if name.kind is _OWN_WORDS[entity.exophor]:
                    return name
        members = set(entity.phrases)
        phrase, best = min(mentions, key=lambda mention: self._rank(mention[0], mention[1], members))
        if entity.exophor and best.kind is NameKind.DEMONSTRATIVE:
            return self._own_word(entity.exophor)
        listed = self.mentions.whole(phrase)
        if listed is not best:
            others = [name for _, name in mentions if name.span != best.span]
            if all(name.kind is NameKind.DEMONSTRATIVE or PLURAL.search(name.text) for name in others):
                return listed
        roles = [inner for inner in best.phrases[:-1] if inner in members]
        return self.mentions.without_role(best, roles[-1]) if roles and best.text[-1].isalnum() else best

    def _rank(self, index: int, name: Name, members: set[int]) -> tuple[int, bool]:
        phrases = self._document.phrases
        phrase = phrases[index]
        # 研究 in 研究者 is named with its suffix, which is right for an argument but not for a chain of 研究.
        is_overgrown = name.phrases.stop - 1 not in members and name.kind is NameKind.COMMON
        # A role gives way to the name that it introduces: 家事ロボットのハル.
        is_role = phrase.head in members and not phrases[phrase.head].is_predicate and phrase.dependency != "P"
        kind = NameKind.DESCRIPTION if is_overgrown else name.kind
        return kind, is_role or phrase.is_predicate

    def _own_word(self, exophor: Exophor) -> Name:
        """Outside quotes and transcripts, 私 is the writer whether or not the model has linked the two."""
        pattern = _MAY_BE_OWN_WORD.get(exophor)
        if pattern and pattern.search(self._document.text):
            for index, phrase in enumerate(self._document.phrases):
                if phrase.setting.quote_depth or phrase.setting.turn is not None or not pattern.search(phrase.text):
                    continue
                name = self.mentions.alone(index)
                if name.kind is _OWN_WORDS[exophor]:
                    return name
        return Name(exophor.value, None, NameKind.EXOPHOR)
