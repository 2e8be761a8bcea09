TWICE = "function y = twice(x)\n  y = 2 * x;\nend\n"


def test_a_script_brings_what_it_calls_and_the_data_it_names(folder, command, python):
    home = folder({"n.txt": "21"}, main="disp(twice(load('n.txt')))", twice=TWICE, unused="1;")
    assert command("translate", "main.m", "-o", "out").returncode == 0
    assert sorted(each.name for each in (home / "out").iterdir()) == [
        ".pyoctlike-copies.json",
        "main.py",
        "n.txt",
        "twice.py",
    ]
    assert python("main.py", cwd=home / "out").stdout == "42\n"


def test_translating_executes_nothing(folder, command):
    home = folder(main="f = fopen('made.txt', 'w');")
    command("translate", ".")
    assert sorted(each.name for each in home.iterdir()) == ["main.m", "main.py"]


def test_an_edited_file_is_kept_and_an_unedited_one_replaced(folder, command):
    home = folder({"mine.py": "# my own\n"}, twice=TWICE, main="1;", mine="1;")
    command("translate", ".")
    edited = (home / "twice.py").read_text().replace("2 * x", "x + x")
    folder({"twice.py": edited}, twice=TWICE.replace("2", "3"), main="x = 5;")
    done = command("translate", ".")
    assert done.returncode == 1
    assert "twice.py: kept" in done.stderr
    assert (home / "twice.py").read_text() == edited
    assert (home / "mine.py").read_text() == "# my own\n"
    assert "x = 5" in (home / "main.py").read_text()


def test_all_that_cannot_be_translated_is_listed(folder, command):
    home = folder(bad="x = (1;", main="\ny = nothing_here(1);\npopen2('ls');", twice=TWICE)
    done = command("translate", ".")
    assert done.returncode == 1
    assert "bad.m, line 1" in done.stderr
    assert "main.m:2: nothing defines 'nothing_here'" in done.stderr
    assert "main.m:3: 'popen2' (the control of processes) is not supported" in done.stderr
    assert (home / "twice.py").exists()


def test_files_named_like_python_modules_or_keywords(folder, command, python):
    home = folder(
        {"lambda.m": "function y = lambda()\ny = 1;"},
        random="function y = random()\ny = 2;",
        numpy="function y = numpy()\ny = 3;",
        main="disp(lambda() + random + feval('numpy') + round(erfinv(0)))",
    )
    command("translate", ".", "-o", "out")
    assert python("main.py", cwd=home / "out").stdout == "6\n"


def test_functions_that_call_each_other(folder, command, python):
    body = "function r = {}(n)\nif n == 0, r = {}; else, r = {}(n - 1); end"
    home = folder(
        even=body.format("even", 1, "odd"), odd=body.format("odd", 0, "even"), main="disp(even(9))"
    )
    command("translate", ".", "-o", "out")
    assert python("main.py", cwd=home / "out").stdout == "0\n"


def test_written_scripts_share_a_workspace_and_find_subfolders(folder, command, python):
    home = folder(
        {"lib/twice.m": TWICE},
        main="addpath lib\ni = 2; gamma = 1; v = [1 2]; w = v; step; disp([v, w, made])",
        step="v(i) = twice(gamma); v(1) = 7; made = 1 / (i - 2);",
    )
    command("translate", ".", "-o", "out")
    expected = command("run", "main.m").stdout
    assert expected.split() == ["7", "2", "1", "2", "Inf"]
    assert python("main.py", cwd=home / "out").stdout == expected


def test_side_by_side_writes_nothing(folder, command):
    home = folder(twice=TWICE)
    lines = command("translate", "twice.m", "--side-by-side").stdout.split("\n")
    [row] = [line for line in lines if "y = 2 * x;" in line]
    assert [part.strip() for part in row.split("|")] == ["2   y = 2 * x;", "y = 2 * x"]
    assert [each.name for each in home.iterdir()] == ["twice.m"]


def test_a_wrong_target_is_refused(folder, command):
    folder()
    for target, cause in (("absent.m", "neither a .m file nor a folder"), (".", "no .m files")):
        done = command("translate", target)
        assert done.returncode == 2
        assert cause in done.stderr


def test_written_scripts_see_each_others_variables_and_functions(folder, command, python):
    home = folder(
        main="1;\nfunction r = helper(), r = 9; end\nfirst; second; disp([b, uses_helper()])",
        first="b = [1 2 3]; e = 0.5;",
        second="b(3) = e * 2;",
        uses_helper="function r = uses_helper()\nr = helper();",
    )
    command("translate", ".", "-o", "out")
    assert python("main.py", cwd=home / "out").stdout.split() == ["1", "2", "1", "9"]


def test_data_whose_name_is_put_together_is_copied(folder, command, python):
    main = "disp(load(fullfile('data', 'a.txt')) + load(sprintf('part%d.txt', 2)))"
    home = folder({"data/a.txt": "1", "part2.txt": "2", "other.txt": "3"}, main=main)
    command("translate", ".", "-o", "out")
    assert python("main.py", cwd=home / "out").stdout == "3\n"
    assert not (home / "out" / "other.txt").exists()


def test_a_function_without_inputs_or_outputs_runs_as_a_program(folder, command, python):
    home = folder(demo="function demo\n  disp('ran')\nend\n", main="demo;")
    command("translate", ".")
    assert python("demo.py", cwd=home).stdout == "ran\n"
    assert python("main.py", cwd=home).stdout == "ran\n"
