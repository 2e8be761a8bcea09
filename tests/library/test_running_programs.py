"""What `system` and `atexit` do beside the program's own output."""


def test_a_commands_output_comes_in_its_place(command):
    done = command("run", "--eval", "disp(1); system('echo 2'); disp(3)")
    assert done.stdout.split() == ["1", "2", "3"]


def test_a_command_in_the_background_can_be_waited_for(command):
    code = "[~, s] = waitpid(system('exit 4', false, 'async')); disp(WEXITSTATUS(s))"
    assert command("run", "--eval", code).stdout.split() == ["4"]


def test_last_calls_run_in_reverse_also_after_exit(folder, command):
    folder(a="function a\ndisp('a')\nend", b="function b\ndisp('b')\nend")
    done = command("run", "--eval", "atexit a; atexit b; atexit c; atexit('c', false); exit(3)")
    assert (done.returncode, done.stdout.split(), done.stderr) == (3, ["b", "a"], "")


def test_fclose_waits_for_a_pipes_command(folder, command):
    folder(a="fid = popen('sort > sorted.txt', 'w'); fputs(fid, \"b\\na\\n\"); fclose(fid);")
    done = command("run", "--eval", "a; disp(fileread('sorted.txt'))")
    assert done.stdout.split() == ["a", "b"]


def test_last_calls_and_cleanups_can_write_to_open_files(folder, command):
    folder(
        bye="function bye\nglobal F\nfopen('other.txt', 'w'); fputs(F, 'late ');\nend",
        keep="function keep(F)\npersistent c\nc = onCleanup(@() fputs(F, 'persistent '));\nend",
        a="""global F C
        F = fopen('log.txt', 'w'); atexit bye; keep(F);
        C = onCleanup(@() fputs(F, 'global ')); c = onCleanup(@() fputs(F, 'base '));""",
    )
    assert command("run", "a.m").stderr == ""
    written = command("run", "--eval", "disp(fileread('log.txt'))").stdout
    assert written.split() == ["late", "base", "global", "persistent"]
