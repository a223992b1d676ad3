import CharacterGraph

extension Command {
  static let search = Command(
    name: "search",
    summary: "Find characters by the starts of the words in their names",
    details:
      "Case and accents do not count, and any part of a run of CJK matches. The best come first.",
    operands: [Operand(name: "TEXT", count: .oneOrMore)],
    options: QueryTable.options,
    examples: ["daf du": "Finds Daffy Duck"]
  ) { call, console in
    let table = try QueryTable(call, console, whenEmpty: "No name matches.")
    try call.read(console) {
      _ = try table.print(.search(call.operands.joined(separator: " ")), from: $0)
    }
  }
}
