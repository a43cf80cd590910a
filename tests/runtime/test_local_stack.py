import socket
import subprocess
import sys

from tests.readme import clean_env, code_blocks, follow_demo, follow_readme, local_stack, new_ports
from tests.servers import eventually, free_port
from tests.site import Process


def test_the_readme_works(tmp_path):
    follow_readme(sys.executable, tmp_path)


def test_the_guide_s_code_runs():
    blocks = code_blocks("docs/pipelines.md", "python")
    assert all("assert" in block for block in blocks)
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], check=True)


def test_the_demo_takes_work_through_both_engines(tmp_path):
    follow_demo(sys.executable, tmp_path)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(port))) == 0


def test_a_killed_stack_leaves_no_server_and_goes_on_when_started_again(tmp_path):
    def run(*args):
        command = [sys.executable, *args]
        return subprocess.run(
            command, cwd=tmp_path, env=clean_env(), capture_output=True, text=True
        )

    (tmp_path / "shop.py").write_text(code_blocks("README.md", "python")[0])
    ports, handle = new_ports(), "import ecluse; orders = ecluse.Client().pipeline('orders')"
    with local_stack(sys.executable, tmp_path, "dev", "shop:app", *ports) as stack:
        settings = (tmp_path / ".ecluse/env").read_text()
        assert (tmp_path / ".ecluse/env").stat().st_mode & 0o777 == 0o600
        assert "another stack is running" in run("-m", "ecluse", "dev", *new_ports()).stderr
        taken = run("-m", "ecluse", "dev", "--data-dir", "other", *new_ports()[:2], *ports[2:])
        assert "change --temporal-port" in taken.stderr
        submit = "print(orders.submit({'item': 'cup', 'quantity': 1}).id)"
        message_id = run("-c", f"{handle}; orders.stop('invoice'); {submit}").stdout.strip()
        stack.kill()
    eventually(lambda: not any(map(is_listening, ports[1::2])))
    with local_stack(sys.executable, tmp_path, "dev", "shop:app", *ports):
        assert (tmp_path / ".ecluse/env").read_text() == settings
        finish = f"orders.start('invoice'); print(orders.message('{message_id}').result(60).output)"
        assert run("-c", f"{handle}; {finish}").stdout == "Please pay 6.10 euros\n"
    assert not any(map(is_listening, ports[1::2]))


def test_the_stack_works_for_someone_who_also_uses_another_temporal(tmp_path):
    (tmp_path / "shop.py").write_text(code_blocks("README.md", "python")[0])
    (profile := tmp_path / "temporalio/temporal.toml").parent.mkdir()
    profile.write_text(
        f'[profile.default]\naddress = "127.0.0.1:{free_port()}"\nnamespace = "prod"\napi_key = "k"'
    )
    theirs = {"XDG_CONFIG_HOME": str(tmp_path), "TEMPORAL_NAMESPACE": "mine", "TEMPORAL_TLS": "1"}
    later = {"cwd": tmp_path, "env": clean_env() | theirs}
    ports = new_ports()
    with local_stack(sys.executable, tmp_path, "dev", "shop:app", *ports, **theirs):
        printed = subprocess.check_output([sys.executable, "shop.py"], **later)
        assert printed == b"Please pay 12.20 euros\n" * 2
        worker = Process(["worker"], log=tmp_path / "worker.log", **later)
        try:
            worker.wait_for("worker ready")
        finally:
            worker.kill()
    settings = (tmp_path / ".ecluse/env").read_text().splitlines()
    assert f"ECLUSE_TEMPORAL_UI_URL=http://127.0.0.1:{ports[-1]}" in settings
    assert "TEMPORAL_NAMESPACE=mine" in settings


def test_a_reloading_stack_follows_the_code_through_a_mistake(tmp_path):
    def invoice():
        return subprocess.check_output([sys.executable, "shop.py"], cwd=tmp_path, env=clean_env())

    program, shop = code_blocks("README.md", "python")[0], tmp_path / "shop.py"
    shop.write_text(program)
    ports, log = new_ports(), (tmp_path / "stack.log").read_text
    with local_stack(sys.executable, tmp_path, "dev", "shop:app", "--reload", *ports) as stack:
        temporal = (tmp_path / ".ecluse/temporal.pid").read_text()
        shop.write_text("oops(")
        eventually(lambda: "it starts again when a file changes" in log())
        assert "SyntaxError" in log()
        shop.write_text(program.replace("euros", "francs"))
        assert invoice() == b"Please pay 12.20 francs\n" * 2
        assert is_listening(ports[1])
        assert (tmp_path / ".ecluse/temporal.pid").read_text() == temporal
    assert stack.returncode == 0
    assert log().count("worker stopped") == 2
    assert not any(map(is_listening, ports[1::2]))
