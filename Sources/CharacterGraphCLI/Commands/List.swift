import CharacterGraph

extension Command {
  static let list = Command(
    name: "list",
    summary: "List every character, in order of first appearance",
    options: [.studio, .kind("List this kind of node")] + QueryTable.options,
    examples: [
      "--limit 20": "The first twenty",
      "--studio DC": "One studio's characters",
      "--where house=Crake --where killed!=null": "A relation is a field too",
      "--where 'age>=18' --sort age --columns age": "The adults and their ages, youngest first",
    ]
  ) { call, console in
    let query = (call.text(.studio).map(CharacterQuery.studio) ?? .all).ofKind(call.kind)
    let table = try QueryTable(call, console, whenEmpty: "There are no characters.")
    try call.read(console) { _ = try table.print(query, from: $0) }
  }
}

extension Option {
  fileprivate static let studio = Option(
    name: "studio", value: "NAME", help: "Only this studio's characters")
}
