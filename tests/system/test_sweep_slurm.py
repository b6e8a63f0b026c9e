"""Sweeps on a real Slurm of one node, which listens on loopback only."""

import contextlib
import getpass
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from profile_runs import PUPPET, rows_of
from user import command, expect, start, succeed, wait_until

CONFIGURATION = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.sock
SlurmctldPort={controller_port}
SlurmdPort={node_port}
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
NodeName=n1 NodeHostname={host} NodeAddr=127.0.0.1 CPUs=2
PartitionName=p Nodes=n1 Default=YES State=UP
"""


def free_ports():
    with socket.socket() as first, socket.socket() as second:
        first.bind(("127.0.0.1", 0))
        second.bind(("127.0.0.1", 0))
        return first.getsockname()[1], second.getsockname()[1]


def listening_addresses(ports):
    """As the kernel spells them: 127.0.0.1 is 0100007F."""
    tables = [table for table in map(Path, ["/proc/net/tcp", "/proc/net/tcp6"]) if table.exists()]
    entries = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    listeners = [entry[1].split(":") for entry in entries if entry[3] == "0A"]
    return [address for address, port in listeners if int(port, 16) in ports]


def ask(environment, *arguments):
    return command(*arguments, env=environment).stdout


@contextlib.contextmanager
def daemon(environment, folder, *arguments):
    with (
        (folder / f"{arguments[0]}.log").open("w") as log,
        subprocess.Popen(arguments, env=environment, cwd=folder, stdout=log, stderr=log) as process,
    ):
        try:
            yield
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def slurm():
    """The environment in which Slurm's commands find the private cluster."""
    environment = {name: value for name, value in os.environ.items() if "SLURM" not in name}
    environment["PATH"] += ":/usr/sbin"
    for tool in ["munged", "slurmctld", "slurmd", "sbatch"]:
        if shutil.which(tool, path=environment["PATH"]) is None:
            pytest.skip(f"{tool} is not installed")
    host = socket.gethostname().split(".")[0]
    # Slurm binds the address of the host's name.
    if socket.gethostbyname(socket.gethostname()) != "127.0.0.1":
        pytest.skip("the host's name is not 127.0.0.1, so Slurm would not stay on loopback")

    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="slurm-")))
        folder.chmod(0o755)
        ports = free_ports()
        (folder / "slurm.conf").write_text(
            CONFIGURATION.format(
                host=host,
                user=getpass.getuser(),
                folder=folder,
                controller_port=ports[0],
                node_port=ports[1],
            )
        )
        # Later releases want the system's control groups unless they are told otherwise.
        if " 22." not in ask(environment, "slurmd", "-V"):
            (folder / "cgroup.conf").write_text("CgroupPlugin=disabled\n")
        for name in ["state", "spool"]:
            (folder / name).mkdir()
        environment["SLURM_CONF"] = str(folder / "slurm.conf")
        succeed("mungekey", "-c", "-k", folder / "munge.key", env=environment)
        files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ["key", "pid", "seed"]]
        stack.enter_context(
            daemon(environment, folder, "munged", "-F", f"--socket={folder}/munge.sock", *files)
        )
        wait_until((folder / "munge.sock").exists)
        stack.enter_context(daemon(environment, folder, "slurmctld", "-D"))
        stack.enter_context(daemon(environment, folder, "slurmd", "-D", "-N", "n1"))
        wait_until(lambda: ask(environment, "sinfo", "-h", "-o", "%t").strip() == "idle")
        assert listening_addresses(ports) == ["0100007F"] * 2
        yield environment
        wait_until(lambda: ask(environment, "squeue", "-h") == "")


def test_slurm_gives_the_same_table_as_this_machine(slurm):
    values = ["two  words", 'it\'s "so"', "$(touch made)"]
    sweep = ["sweep", PUPPET, "--vary", "bus.data_bits=32,48", "--vary", "say=" + ",".join(values)]
    cluster = Path("100%j cluster")
    on_slurm = ["--engine", "slurm", "--sbatch=--job-name=mine", "--sbatch", "--time=5"]
    expect(*sweep, "--out", "here", "--", "regions=3")
    expect(*sweep, "--out", cluster, *on_slurm, "--", "regions=3", env=slurm)

    assert (cluster / "results.csv").read_text() == Path("here/results.csv").read_text()
    for row, value in zip(rows_of(cluster)[:3], values, strict=True):
        output = (cluster / row["report"]).with_name("output.txt")
        assert output.read_text() == f"regions=3\nsay={value}\n"
    assert (
        ask(slurm, "squeue", "-h", "-r", "-t", "all", "-o", "%j %l").split() == ["mine", "5:00"] * 2
    )


@pytest.fixture
def with_filters(slurm):
    """As a user's profile might set them."""
    filters = {"SQUEUE_STATES": "RUNNING", "SQUEUE_NAMES": "other", "SCANCEL_NAME": "other"}
    return slurm | filters | {"SBATCH_WAIT": "1"}


def test_the_users_filters_do_not_make_a_pending_array_look_finished(slurm, with_filters):
    # This squeue counts how often the sweep has looked.
    Path("squeue").write_text(f'#!/bin/sh\necho >>looks\nexec {shutil.which("squeue")} "$@"\n')
    Path("squeue").chmod(0o755)
    Path("looks").touch()
    environment = with_filters | {"PATH": f"{Path.cwd()}:{slurm['PATH']}"}
    held = ["--out=out", "--vary=work=1", "--engine=slurm", "--sbatch=--hold"]
    with start("sweep", PUPPET, *held, env=environment) as sweep:
        wait_until(lambda: sweep.poll() is not None or Path("looks").stat().st_size > 4)
        succeed("scontrol", "release", ask(slurm, "squeue", "-h", "-o", "%F").strip(), env=slurm)
    assert [row["status"] for row in rows_of("out")] == ["0"]


def test_ctrl_c_cancels_the_array(slurm, with_filters):
    endless = ["--vary", "work=4000000000..4000000003", "--batch", "1", "--jobs", "1"]
    arguments = ["sweep", PUPPET, "--out", "out", "--engine", "slurm", *endless]
    with start(*arguments, stdout=None, stderr=None, env=with_filters) as sweep:
        try:
            wait_until(lambda: list(Path().glob("out/running/*")))
            assert "_[1-3%1]" in ask(slurm, "squeue", "-h", "-o", "%i")
        finally:
            sweep.send_signal(signal.SIGINT)
    assert sweep.returncode == 130
    wait_until(lambda: ask(slurm, "squeue", "-h") == "")
    assert [row["reason"] for row in rows_of("out")] == ["not run"] * 4


def test_a_refused_option_gives_slurms_reason(slurm):
    options = ["--out", "out", "--vary", "a=1", "--engine", "slurm", "--sbatch=--partition=none"]
    assert "partition" in expect("sweep", PUPPET, *options, env=slurm, status=125).stderr


def test_a_missing_slurm_names_its_package():
    options = ["--out", "out", "--vary", "a=1", "--engine", "slurm"]
    result = expect("sweep", PUPPET, *options, env={"PATH": str(Path.cwd())}, status=125)
    assert "slurm-client" in result.stderr
