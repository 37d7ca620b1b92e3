"""The prompt, through a pseudo-terminal."""

import os
import pty
import re
import select
import signal
import subprocess
import termios
import time

from shell_case import TIMEOUT_SECONDS, ShellCase

CTRL_C, CTRL_D, UP = "\x03", "\x04", "\x1b[A"
SLOW_QUERY = "select transform(1) using 'sleep 600' as a"


class Terminal(ShellCase):
    def open_prompt(self):
        self.terminal, other_end = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        termios.tcsetwinsize(other_end, (40, 200))
        streams = {"stdin": other_end, "stdout": other_end, "stderr": other_end}
        command = ["env", "--default-signal", "setsid", "--ctty", *self.command]
        self.process = self.enterContext(subprocess.Popen(command, env=self.environment, **streams))
        self.addCleanup(self.process.kill)
        os.close(other_end)
        self.unread = ""
        self.expect("hq> ")

    def expect(self, pattern):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (found := re.search(pattern, self.unread, re.DOTALL)):
            if not select.select([self.terminal], [], [], max(0, deadline - time.monotonic()))[0]:
                self.fail(f"{pattern!r} is not in {self.unread!r}")
            self.unread += os.read(self.terminal, 4096).decode(errors="replace")
        self.unread = self.unread[found.end() :]

    def enter(self, keys, answer=""):
        os.write(self.terminal, keys.encode())
        self.expect(answer)

    def test_statement_over_two_lines_gives_a_table(self):
        self.open_prompt()
        self.enter("select 6 * 7\n", "\n  > ")
        self.enter("as answer;\n", r"\| answer \|.*\|     42 \|.*Fetched: 1 row.*hq> ")
        self.enter("quit\n")
        self.assertEqual(self.process.wait(TIMEOUT_SECONDS), 0)

    def test_session_goes_on_after_an_error(self):
        self.open_prompt()
        self.enter("nonsense;\n", "FAILED: ParseException.*hq> ")
        self.enter("set hive.cli.print.current.db=true;\n", r"hq \(default\)> ")

    def test_completion_of_keywords_tables_and_columns(self):
        self.output("-e", "create table visitors as select 'Oslo' as hometown")
        self.open_prompt()
        self.enter("sele\t homet\t from visi\t;\n", r"\| Oslo ")

    def test_history_outlives_the_session(self):
        self.open_prompt()
        self.enter("select 111 * 3;\n", "333.*hq> ")
        self.enter("exit;\n")
        self.process.wait(TIMEOUT_SECONDS)
        self.open_prompt()
        self.enter(f"{UP}{UP}\n", "333")

    def test_interrupt_cancels_a_statement_that_shows_progress(self):
        self.open_prompt()
        self.enter(f"{SLOW_QUERY};\n", r"\] +\d+%")
        self.enter(CTRL_C, "FAILED: Interrupted.*hq> ")
        self.enter("select 111 * 3;\n", "333")

    def test_second_interrupt_exits(self):
        self.open_prompt()
        self.enter("select", "select")
        self.enter(CTRL_C, "again to exit.*hq> ")
        self.enter(CTRL_C)
        self.assertEqual(self.process.wait(TIMEOUT_SECONDS), 128 + signal.SIGINT)

    def test_interrupt_just_after_the_prompt_is_not_lost(self):
        self.open_prompt()
        for _ in range(50):
            self.enter(CTRL_C, "again to exit.*hq> ")
            self.enter("select 111 * 3;\n", "333.*hq> ")

    def test_interrupted_read_is_no_end_of_input(self):
        self.open_prompt()
        for _ in range(5):
            time.sleep(0.05)
            self.process.send_signal(signal.SIGALRM)
        time.sleep(0.05)
        self.enter("\nselect 111 * 3;\n", "333")

    def test_end_of_input_exits(self):
        self.open_prompt()
        self.enter("x\x7f", "x")
        self.enter(CTRL_D)
        self.assertEqual(self.process.wait(TIMEOUT_SECONDS), 0)


class Signals(ShellCase):
    def test_command_is_told_to_stop_once(self):
        self.write(
            "stubborn.sh",
            "trap 'echo told; told=1' TERM\necho started\n"
            'while [ -z "$told" ]; do sleep 0.05; done\nsleep 0.5\necho cleaned\n',
        )
        process = self.start("-e", "!sh stubborn.sh;")
        self.assertEqual(process.stdout.readline(), "started\n")
        process.terminate()
        self.assertEqual(process.wait(TIMEOUT_SECONDS), 128 + signal.SIGTERM)
        self.assertEqual(process.stdout.read(), "told\ncleaned\n")

    def test_terminated_insert_leaves_the_table_and_ends_its_program(self):
        self.output("-e", "create table t as select 'old' as a")
        os.mkfifo(self.home / "alive")
        self.write("stall.sh", "exec sleep 600 3>alive")
        process = self.start("-e", "insert overwrite table t select transform(1) using 'sh stall.sh' as a")
        with (self.home / "alive").open() as alive:
            process.terminate()
            self.assertEqual(process.wait(TIMEOUT_SECONDS), 128 + signal.SIGTERM)
            self.assertEqual(alive.read(), "")
        self.assertEqual(self.output("-e", "select * from t"), "old\n")
