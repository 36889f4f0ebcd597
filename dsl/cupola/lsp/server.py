"""The editor server. Everything runs on one thread, so a check never sees a file change under it."""

import asyncio
import logging
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from cupola.diagnostics import Diagnostic
from cupola.editor.completion import Completion
from cupola.editor.cursor import Cursor
from cupola.host.folder import open_folder
from cupola.lsp.markup import as_markdown, as_plain_text
from cupola.lsp.places import Places
from cupola.lsp.problems import TOP, as_protocol, quick_fixes
from cupola.lsp.protocol import InOrder
from cupola.project.project import Project
from cupola.release import VERSION
from cupola.report.text import safe
from cupola.ruleset.store import Overlay

_PAUSE_IN_TYPING = 0.2  # seconds
_TIME_TO_LISTEN = 0.005  # between two files' checks, for a newer edit or a request to come in

_Kind = types.CompletionItemKind
_KINDS = {
    "constant": _Kind.Constant,
    "enum": _Kind.Enum,
    "field": _Kind.Field,
    "kind": _Kind.Class,
    "member": _Kind.EnumMember,
    "routine": _Kind.Function,
    "rule": _Kind.Reference,
    "tactic": _Kind.Reference,
    "built-in": _Kind.Function,
    "file": _Kind.File,
    "folder": _Kind.Folder,
    "key": _Kind.Property,
    "keyword": _Kind.Keyword,
}


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts are sent: rule files are small, and so no edit can be applied at the wrong place.
        super().__init__("cupola", VERSION, types.TextDocumentSyncKind.Full, protocol_cls=InOrder)
        self.store = Overlay(open_folder().store)
        self.project = Project(self.store)
        self.published: dict[str, types.PublishDiagnosticsParams] = {}
        self.checking: asyncio.Task[None] | None = None
        self.faulty: set[Path] = set()  # files whose last check met a fault in Cupola
        self.was_shut_down = False

    def places(self) -> Places:
        return Places(self.workspace, self.store)

    def check_soon(self, first: str = "", delay: float = 0) -> None:
        if self.checking:
            self.checking.cancel()
        self.checking = asyncio.create_task(self.check(first, delay))

    async def check(self, first_uri: str, delay: float) -> None:
        await asyncio.sleep(delay)
        places = self.places()
        first = places.path_at(first_uri)
        found: dict[Path, dict[object, types.Diagnostic]] = {path: {} for path in places.documents}
        for path in sorted(places.documents, key=lambda path: path != first):
            self.faulty.discard(path)
            try:
                for where, problems in self.project.problems(path).items():
                    for each in problems:  # a base's errors stand once, however many open files reach it
                        found.setdefault(where, {}).setdefault(_identity(each), as_protocol(each, places))
            except Exception as error:
                logging.getLogger(__name__).exception("Checking %s failed", path)
                self.faulty.add(path)
                message = safe(f"a fault in Cupola kept this file from being checked: {error!r}")
                found[path] = {None: types.Diagnostic(TOP, message, types.DiagnosticSeverity.Error, source="cupola")}
            if path == first and found[path]:  # the file being typed in does not wait for those built on it
                self.publish(path, list(found[path].values()), places)
            await asyncio.sleep(_TIME_TO_LISTEN)
        for uri in self.published.keys() - map(places.uri, found):
            del self.published[uri]
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        for path, diagnostics in found.items():
            self.publish(path, list(diagnostics.values()), places)

    def publish(self, path: Path, diagnostics: list[types.Diagnostic], places: Places) -> None:
        document = places.documents.get(path)
        news = types.PublishDiagnosticsParams(places.uri(path), diagnostics, document.version if document else None)
        if self.published.get(news.uri) != news:
            self.published[news.uri] = news
            self.text_document_publish_diagnostics(news)


def _identity(diagnostic: Diagnostic) -> object:
    return diagnostic.position, diagnostic.code, diagnostic.summary


server = Server()


def serve() -> int:
    """Returns the exit status, which the protocol wants to be 1 unless the editor asked for a shutdown."""
    logging.getLogger("pygls").setLevel(logging.ERROR)
    server.start_io()
    return 0 if server.was_shut_down else 1


@server.feature(types.INITIALIZED)
def watch_files(_: types.InitializedParams) -> None:
    can = server.client_capabilities.workspace
    if can and can.did_change_watched_files and can.did_change_watched_files.dynamic_registration:
        options = types.DidChangeWatchedFilesRegistrationOptions(
            [types.FileSystemWatcher("**/*.{yaml,yml,csv,tsv,xlsx,CSV,TSV,XLSX}")]
        )
        watch = types.Registration("rule-files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([watch]))


@server.feature(types.SHUTDOWN)
def shut_down(_: None) -> None:
    server.was_shut_down = True
    if server.checking:
        server.checking.cancel()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def opened(params: types.DidOpenTextDocumentParams) -> None:
    server.published.pop(params.text_document.uri, None)
    server.check_soon(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: types.DidChangeTextDocumentParams) -> None:
    server.check_soon(params.text_document.uri, _PAUSE_IN_TYPING)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def saved(params: types.DidSaveTextDocumentParams) -> None:
    server.check_soon(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: types.DidCloseTextDocumentParams) -> None:
    if path := server.places().path_at(params.text_document.uri):
        server.project.close(path)
    server.check_soon()


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def changed_on_disk(_: types.DidChangeWatchedFilesParams) -> None:
    server.check_soon(delay=_PAUSE_IN_TYPING)


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> types.Location | None:
    places = server.places()
    at = places.cursor(params.text_document.uri, params.position)
    found = server.project.definition(at.path, at.line, at.column) if at else None
    return places.location(found) if found else None


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(params: types.HoverParams) -> types.Hover | None:
    places = server.places()
    at = places.cursor(params.text_document.uri, params.position)
    beside = [path for path in places.documents if path not in server.faulty]
    found = server.project.hover(at.path, at.line, at.column, beside) if at else None
    if found is None:
        return None
    can = server.client_capabilities.text_document
    formats = can.hover.content_format if can and can.hover else None
    if not formats or types.MarkupKind.Markdown in formats:
        contents = types.MarkupContent(types.MarkupKind.Markdown, as_markdown(found.sections))
    else:
        contents = types.MarkupContent(types.MarkupKind.PlainText, as_plain_text(found.sections))
    return types.Hover(contents, places.location(found.span).range)


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["."]))
def completion(params: types.CompletionParams) -> types.CompletionList | None:
    places = server.places()
    cursor = places.cursor(params.text_document.uri, params.position)
    if cursor is None:
        return None
    found = server.project.complete(cursor.path, cursor.line, cursor.column)
    typed = types.Range(places.position(Cursor(cursor.path, cursor.line, found.start)), places.position(cursor))
    return types.CompletionList(False, [_item(each, rank, typed) for rank, each in enumerate(found.items)])


def _item(item: Completion, rank: int, typed: types.Range) -> types.CompletionItem:
    return types.CompletionItem(
        label=safe(item.text),
        kind=_KINDS.get(item.sort, _Kind.Variable),
        detail=safe(item.outline) or None,
        documentation=safe(item.words) or None,  # a string is plain text
        sort_text=f"{rank:05}",
        text_edit=types.TextEdit(typed, item.text),
    )


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    places = server.places()
    path = places.path_at(params.text_document.uri)
    return list(quick_fixes(server.project.problems(path).get(path, []), params.range, places)) if path else []
