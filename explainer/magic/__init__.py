"""Magic squares: their own model and steps, in the shared kinds of report.

From text to a report, with no file opened and all work bounded:

    rules = notation.read_rules(normal, numbers, constant)
    result = solver.solve(reading.read_square(text, rules))
    solve_report.solve_document([result], words), solve_report.solve_record(result, words)
    check_report.check_document([result], words), check_report.check_record(result, words)

    built = constructions.build(order, rules)
    build_report.build_document(built, words), build_report.build_record(built, words)

`words` is a `wording.Language`. Bad input raises `ExplainerError`. See docs/magic.md.
"""
