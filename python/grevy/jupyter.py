"""A Jupyter kernel, whose cells hold clauses and `?-` queries. It needs the extra `grevy[jupyter]`."""

from __future__ import annotations

import re
import time
from pathlib import Path
from typing import Any

from grevy._grevy import VERSION, Session

try:
    from ipykernel.kernelapp import IPKernelApp
    from ipykernel.kernelbase import Kernel
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("Grevy's kernel needs ipykernel: install `grevy[jupyter]`") from missing

# Output is sent no more often than this, in seconds, so that a loop which prints cannot flood the page.
SEND_INTERVAL = 0.05
MOST_SIZES = 1000

Reply = dict[str, Any]


class UsageError(Exception):
    """The first line of a cell asks for something that cannot be done."""


def sizes_of(words: str) -> tuple[str, list[int]]:
    """Reads `N=4..9` or `N=10,100,1000`."""
    number = r"-?\d{1,18}"
    if match := re.fullmatch(rf"(\w+) *= *({number})\.\.({number})", words):
        sizes = list(range(int(match[2]), int(match[3]) + 1)[: MOST_SIZES + 1])
    elif match := re.fullmatch(rf"(\w+) *= *({number}(?:, *{number})*)", words):
        sizes = [int(size) for size in match[2].split(",")]
    else:
        raise UsageError("%%compare needs a variable and its values, such as N=4..9 or N=10,100,1000")
    if not 0 < len(sizes) <= MOST_SIZES:
        raise UsageError(f"%%compare takes from 1 to {MOST_SIZES} values")
    return match[1], sizes


class GrevyKernel(Kernel):
    implementation = "grevy"
    implementation_version = VERSION
    banner = f"Grevy {VERSION}"
    language_info = {  # noqa: RUF012
        "name": "prolog",
        "version": VERSION,
        "mimetype": "text/x-prolog",
        "file_extension": ".pl",
        "pygments_lexer": "prolog",
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.toplevel = Session()
        self.cell_numbers: dict[object, int] = {}
        self.is_silent = False
        self.first_error: Reply | None = None
        self.stream = "stdout"
        self.unsent: list[str] = []
        self.sent_at = 0.0

    async def do_execute(
        self,
        code: str,
        silent: bool,
        store_history: bool = True,
        user_expressions: object = None,
        allow_stdin: bool = False,
        *,
        cell_meta: object = None,
        cell_id: str | None = None,
    ) -> Reply:
        self.is_silent, self._allow_stdin, self.first_error = silent, allow_stdin, None
        try:
            self.run_cell(code, cell_id)
        except UsageError as error:
            self.show("error", f"error: {error}", "usage")
        except KeyboardInterrupt:
            self.stop()
        self.send_output()
        if self.first_error:
            return {"status": "error", "execution_count": self.execution_count, **self.first_error}
        return {
            "status": "ok",
            "execution_count": self.execution_count,
            "payload": [],
            "user_expressions": {},
        }

    def run_cell(self, code: str, cell_id: str | None) -> None:
        # To Prolog this line is a comment, so it stays in the text and the line numbers are the cell's.
        match = re.match(r"\s*%%(answers|compare)\b(.*)", code)
        command, words = (match[1], match[2].strip()) if match else (None, "")
        clauses, is_unfinished = Session.split(code)
        if command == "compare":
            if is_unfinished or not clauses:
                raise UsageError("%%compare needs goals under it, each with its full stop")
            goals = [re.sub(r"(?:\s|%.*)*(?:\?-)?", "", goal, count=1)[:-1].strip() for goal in clauses]
            for message in self.toplevel.compare(goals, *sizes_of(words)):
                self.show(*message)
            return
        if command == "answers" and not re.fullmatch(r"[1-9]\d{0,8}", words):
            raise UsageError("%%answers needs the most answers to show, such as 50")

        # A cell keeps its name, so that running it again replaces the clauses that it gave.
        name = f"cell {self.cell_numbers.setdefault(cell_id or object(), len(self.cell_numbers) + 1)}"
        self.toplevel.load(name, code, Path.cwd() / name, int(words) if command else None)
        names_queries = len(re.findall(r"^\s*\?-", code, re.MULTILINE)) > 1
        while (query := self.finish_job()) is not None:
            if names_queries:
                self.show("stdout", query.strip() + "\n", "")
            self.toplevel.run_query()
            self.finish_job()
            self.toplevel.resume()

    def finish_job(self) -> str | None:
        """Shows what the queued jobs do, and gives the query that a load has come to."""
        query = None
        while message := self.toplevel.step():
            kind, text, extra = message
            if kind == "query":
                query = text
            elif kind == "input":
                self.send_output()
                self.toplevel.input(self.read_line())
            elif kind == "sleep":
                self.send_output()
                time.sleep(min(float(extra), 1))
            elif kind == "halt":
                self.show("stderr", f"% The program halted with status {extra}. It is still loaded.\n", "")
            else:
                self.show(kind, text, extra)
        return query

    def read_line(self) -> str | None:
        try:
            return self.raw_input("|: ") + "\n" if self._allow_stdin else None
        except EOFError:
            return None

    def stop(self) -> None:
        """Ends what an interrupt has cut short, and says where it was."""
        self._allow_stdin = False
        self.toplevel.stop()
        try:
            self.finish_job()
        except KeyboardInterrupt:
            self.stop()
        if not self.first_error:
            self.show("error", "error: the cell was interrupted", "cancelled")

    def show(self, kind: str, text: str, extra: str) -> None:
        if kind in ("stdout", "stderr") and text:
            if kind != self.stream:
                self.send_output()
            self.stream = kind
            self.unsent.append(text)
        elif kind == "picture":
            self.send_output()
            self.send("display_data", {"data": {"image/svg+xml": extra, "text/plain": text}, "metadata": {}})
        elif kind == "error":
            self.send_output()
            lines = text.rstrip().splitlines()
            error = {"ename": extra, "evalue": lines[0].removeprefix("error: "), "traceback": lines}
            self.first_error = self.first_error or error
            self.send("error", error)
        if time.monotonic() - self.sent_at > SEND_INTERVAL:
            self.send_output()

    def send_output(self) -> None:
        if self.unsent:
            text, self.unsent = "".join(self.unsent), []
            self.send("stream", {"name": self.stream, "text": text})
            self.sent_at = time.monotonic()

    def send(self, kind: str, content: Reply) -> None:
        if not self.is_silent:
            self.send_response(self.iopub_socket, kind, content)

    async def do_complete(self, code: str, cursor_pos: int) -> Reply:
        length, predicates = self.toplevel.complete(code[:cursor_pos])
        return {
            "status": "ok",
            "matches": list(dict.fromkeys(name for name, _ in predicates)),
            "cursor_start": cursor_pos - length,
            "cursor_end": cursor_pos,
            "metadata": {},
        }

    async def do_inspect(
        self, code: str, cursor_pos: int, detail_level: int = 0, omit_sections: object = ()
    ) -> Reply:
        # The cursor may be in a name, or just inside the bracket that follows it.
        words = (it for it in re.finditer(r"(\w+)\(?", code) if it.start() <= cursor_pos <= it.end())
        entries = next(filter(None, (self.toplevel.help(word[1]) for word in words)), [])
        text = "\n\n".join("\n".join([*headers, *lines]) for headers, lines in entries)
        return {
            "status": "ok",
            "found": bool(text),
            "data": {"text/plain": text} if text else {},
            "metadata": {},
        }

    async def do_is_complete(self, code: str) -> Reply:
        return (
            {"status": "incomplete", "indent": "    "} if Session.split(code)[1] else {"status": "complete"}
        )


if __name__ == "__main__":
    IPKernelApp.launch_instance(kernel_class=GrevyKernel)
