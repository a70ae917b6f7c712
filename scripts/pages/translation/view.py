"""The site as the Chinese edition sees it: the same data, with a page's words translated when they are first used."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cached_property, partial
from typing import Any

from reference_impl.proofs.document import Report
from reference_impl.proofs.printers.language import Language, speaking
from scripts.pages import cache
from scripts.pages.bodies import Body
from scripts.pages.cache import cached, digest
from scripts.pages.contents import Contents, Source
from scripts.pages.frame import CHINESE, CHINESE_FOLDER
from scripts.pages.results.proofs import Proof, Wording, wordings
from scripts.pages.site import Site
from scripts.pages.translation import pairs
from scripts.pages.translation.catalogues import COMMON, INTERFACE, PRINTERS, Catalogues, name_of
from scripts.pages.translation.messages import has_words, tidy
from scripts.pages.translation.prose import Translator, untranslated
from scripts.pages.translation.spacing import spaced

_LACKING = "\ufdd2{}\ufdd3"  # round an author's words in a proof that have no translation
_LACKED = re.compile(_LACKING.format("(.*?)"), re.S)
_SLOT = re.compile(r"#[1-9]")
Translated = tuple[Any, dict[str, str]]  # and the English of each of its passages
Retold = tuple[dict[int, str], str, list[Wording]]  # each fence, the statement alone, and each line


class TranslatedSite(Site):
    folder = CHINESE_FOLDER

    def __init__(self, english: Site, catalogues: Catalogues) -> None:
        vars(self).update({k: v for k, v in vars(english).items() if not hasattr(Site, k)})  # nothing that it derived
        self.english, self.catalogues = english, catalogues
        self.originals: dict[str, str] = {}
        self._own = {**catalogues.translations(INTERFACE), **catalogues.translations(PRINTERS)}
        self.contents = self._contents(english.contents)
        self.pages = [self.contents.pages[page.name] for page in english.pages]
        self.files = dict(english.files)
        self.bodies, self.proofs = {}, {}
        self._cover()
        self.results = {slug: copy(entry) for slug, entry in english.results.items()}
        for entry in self.results.values():
            entry.page, entry.proof = self.contents.pages[entry.page.name], self.proofs[entry.page.name]

    def _contents(self, english: Contents) -> Contents:
        contents = copy(english)
        contents.pages = {}
        for name, page in english.pages.items():
            said = self.words(page)
            meta = {
                key: said.get(tidy(text), text) if isinstance(text, str) else text for key, text in page.meta.items()
            }
            meta["keywords"] = [*page.meta.get("keywords", []), page.title]
            contents.pages[name] = Source(name, page.text, meta)
            contents.pages[name].title = said.get(tidy(page.title), page.title)
        contents.results = {slug: contents.pages[page.name] for slug, page in english.results.items()}
        return contents

    def _cover(self) -> None:
        pages = self.english.contents.pages
        for name, body in self.english.bodies.items():
            self.bodies.setdefault(name, _Body(self, pages[name], body) if name in pages else body)  # type: ignore[arg-type]
        for name, proof in self.english.proofs.items():
            self.proofs.setdefault(name, _Proof(self, pages[name], proof))  # type: ignore[arg-type]

    def borrow(self, page: Source) -> None:
        with speaking(Language()):
            self.english.borrow(self.english.contents.pages[page.name])
        self._cover()

    def api_link(self, name: str) -> str:
        with speaking(Language()):
            return self.english.api_link(name)

    @cached_property
    def outline(self) -> str:
        return digest(self.english.outline, self.catalogues.version)

    def words(self, page: Source) -> Mapping[str, str]:
        return {**self.catalogues.translations(COMMON), **self.catalogues.translations(name_of(page))}

    @cached_property
    def _shared(self) -> dict[str, str]:
        """What one page's proof may quote of another's: its title, and how its definitions read."""
        shared: dict[str, str] = {}
        for page in self.english.contents.results.values():
            said = self.catalogues.translations(name_of(page))
            shared |= {k: v for k, v in said.items() if k == page.title or ("#" in k and _SLOT.search(k))}
        return shared

    @cached_property
    def language(self) -> Language:
        """For what belongs to no one page."""
        return Language(CHINESE, lambda sentence: self._own.get(sentence, sentence), version=digest(self._own))

    @cached_property
    def _version(self) -> str:
        return digest(self.language.version, self._shared)

    def for_python(self) -> str:
        """What runtime/browser/wording.py needs to typeset a reader's proof."""
        return json.dumps({"tag": CHINESE, "sentences": self._own, "results": self._shared}, ensure_ascii=False)

    def language_of(self, page: Source) -> Language:
        said = self.words(page)

        def quote(words: str) -> str:
            found = said.get(tidy(words)) or self._shared.get(tidy(words))
            return found or (_LACKING.format(words) if has_words(words) else words)

        return Language(CHINESE, self.language.translate, quote, digest(self._version, said))

    def retold(
        self, page: Source, blocks: Mapping[int, str], reports: Callable[[], Iterable[Report]]
    ) -> dict[int, str]:
        return self.proof_in_translation(page, blocks, reports)[0]

    def proof_in_translation(
        self, page: Source, blocks: Mapping[int, str], reports: Callable[[], Iterable[Report]]
    ) -> Retold:
        with speaking(self.language_of(page)):
            return self.gathered(cached(self._retold_key(page, blocks), partial(self._retold, blocks, reports)))

    def _retold_key(self, page: Source, blocks: Mapping[int, str]) -> str:
        return digest("retold", blocks, self.keys.fences(page).lines)

    def _retold(self, english: Mapping[int, str], reports: Callable[[], Iterable[Report]]) -> Translated:
        from reference_impl.proofs.printers.html import items_html, stated_html
        from reference_impl.proofs.printers.layout import layout

        with speaking(Language()):
            found = list(reports())
        items = [item for report in found for item in layout(report, self.library.title, self.library)]
        blocks, originals = {}, dict[str, str]()
        for block, markup in english.items():
            said = items_html([item for item in items if item.line.block == block], str, "")
            said = re.sub(r' data-line="\d+"', "", said)
            blocks[block] = pairs.paired_proof(with_lacks_marked(said), markup, originals)
        lines = [wording for report in found for wording in wordings(report.result, items)]
        return (blocks, spaced(with_lacks_marked(stated_html(items, str))), lines), originals

    def prepare(self, pages: list[Source]) -> None:
        """Has the checker's reports read at once, for those of these pages whose proofs must be set again."""
        stale = []
        for page in (page for page in pages if page.is_result):
            with speaking(self.language_of(page)):
                key = self._retold_key(page, self.english.proofs[page.name].blocks)
                if not cache.holds(key, partial(self._retold)):
                    stale.append(page)
        self.english.checker.read_reports(stale)

    def gathered(self, translated: Translated) -> Any:
        self.originals |= translated[1]
        return translated[0]


def with_lacks_marked(markup: str) -> str:
    """A formula cannot hold the mark, so there the English just stands."""
    if _LACKING[0] not in markup:
        return markup
    markup = re.sub(r"(?s)<math\b.*?</math>", lambda formula: re.sub("[\ufdd2\ufdd3]", "", formula[0]), markup)
    return _LACKED.sub(lambda words: untranslated(words[1]), markup)


class _Body:
    """An English `Body`, but for its HTML."""

    def __init__(self, site: TranslatedSite, page: Source, english: Body) -> None:
        self._site, self._page, self._english = site, page, english

    def __getattr__(self, name: str) -> Any:
        return getattr(self._english, name)

    @cached_property
    def key(self) -> str:
        return digest(self._english.key, self._site.words(self._page))

    @cached_property
    def html(self) -> str:
        with speaking(self._site.language):
            return self._site.gathered(cached(digest("translated", self.key, self._english.html), self._translated))

    def _translated(self) -> Translated:
        translator = Translator(self._english.html, self._site.words(self._page).get)
        return translator.body(self._english.spans), translator.originals


class _Proof:
    """An English `Proof`, but for its HTML."""

    def __init__(self, site: TranslatedSite, page: Source, english: Proof) -> None:
        self._site, self._page, self._english = site, page, english

    def __getattr__(self, name: str) -> Any:
        return getattr(self._english, name)

    @cached_property
    def _set(self) -> Retold:
        reports = partial(self._site.english.checker.reports, self._page)
        return self._site.proof_in_translation(self._page, self._english.blocks, reports)

    @property
    def blocks(self) -> dict[int, str]:
        return self._set[0]

    @property
    def statement_html(self) -> str:
        return self._set[1]

    @property
    def wordings(self) -> list[Wording]:
        return self._set[2]
