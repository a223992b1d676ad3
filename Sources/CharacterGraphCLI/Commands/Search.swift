import CharacterGraph

extension Command {
  static let search = Command(
    name: "search",
    summary: "Find characters by the starts of the words in their names",
    details:
      "Case and accents do not count, and any part of a run of CJK matches. The best come first.",
    operands: [Operand(name: "TEXT", count: .oneOrMore)],
    options: [.most, .database, .json],
    examples: ["daf du": "Finds Daffy Duck"]
  ) { call, console in
    try call.printAnswer(
      to: .search(call.operands.joined(separator: " ")), console, whenEmpty: "No name matches.")
  }
}
