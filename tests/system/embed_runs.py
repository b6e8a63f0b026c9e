"""Builds tests/data/embed against an installation, and drives its harness."""

import os
import subprocess

OK = "TLM_OK_RESPONSE"


class RefusalError(Exception):
    """What the library threw."""


class Harness:
    """One simulation. See tests/data/embed/harness.cpp for its commands."""

    def __init__(self, build):
        self.scenes = build / "scenes.elf"
        (its_input, commands), (answers, its_output) = os.pipe(), os.pipe()
        words = [
            "timeout",
            "300",
            build / "harness",
            f"/dev/fd/{its_input}",
            f"/dev/fd/{its_output}",
        ]
        with open("output.txt", "w") as output:
            self.process = subprocess.Popen(
                words, pass_fds=[its_input, its_output], stdin=subprocess.DEVNULL, stdout=output
            )
        os.close(its_input)
        os.close(its_output)
        self.commands, self.answers = os.fdopen(commands, "w"), os.fdopen(answers)

    def ask(self, command, station="-", **words):
        values = {
            key: value.hex() if isinstance(value, bytes) else value for key, value in words.items()
        }
        print(
            command,
            station,
            *(f"{k}={v}" for k, v in values.items()),
            file=self.commands,
            flush=True,
        )
        answer = self.answers.readline()
        assert answer, f"the harness has died in {command}"
        if answer.startswith("!"):
            raise RefusalError(bytes.fromhex(answer[2:]).decode())
        return answer.split()

    def add(self, command, name, **words):
        self.ask(command, name, **words)
        return Station(self, name)

    def block(self, kind, name=None, **words):
        return self.add("block", name or kind, kind=kind, **words)

    def system(self, name="soc", scene=None, **words):
        if scene:
            words |= {"firmware": self.scenes, "argument": scene}
        return self.add("system", name, **words)

    def now(self):
        return int(self.ask("now")[0])

    def close(self):
        """Lets sc_main() return. No rule may have been broken, and the program must end well."""
        if self.commands.closed:
            return
        broken_rules = self.ask("rules")
        assert (self.leave(), broken_rules) == (0, [])

    def leave(self):
        self.commands.close()
        self.answers.close()
        return self.process.wait()


class Station:
    """A block, memory or system, with a master on its target and a memory on its initiator."""

    def __init__(self, harness, name):
        self.harness, self.name = harness, name

    def ask(self, command, **words):
        return self.harness.ask(command, self.name, **words)

    def transport(self, address, data, **words):
        status, data = self.ask("transport", address=address, data=data, **words)
        return status, bytes.fromhex(data)

    def write(self, address, data, **words):
        data = data.to_bytes(4, "little") if isinstance(data, int) else data
        assert self.transport(address, data, write=1, **words)[0] == OK

    def read(self, address, size=4, **words):
        status, data = self.transport(address, bytes(size), **words)
        assert status == OK
        return data

    def peek(self, address, size):
        return bytes.fromhex(self.ask("peek", address=address, size=size)[0])

    def poke(self, address, data):
        self.ask("poke", address=address, data=data)

    def program(self, name):
        return bytes.fromhex(self.ask("program", name=name)[0])

    def await_end(self):
        """Gives the exit status, the cycles, and the time of finished() in nanoseconds."""
        return tuple(int(word) for word in self.ask("await_end"))
