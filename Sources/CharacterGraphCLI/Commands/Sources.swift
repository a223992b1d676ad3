import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let sources = Command(
    name: "sources",
    summary: "List who states the graph's facts, or take back what one said",
    details: "Every import belongs to a source: its --as NAME, else its address, else files.",
    options: [.dropSource] + Option.forEdits,
    examples: [
      "": "Each, with its records and links", "--drop fans": "What the others said shows again",
    ]
  ) { call, console in
    if let name = call.text(.dropSource) {
      let summary = try await call.write(console) { editor in
        try editor.dropSource(name)
        return editor.summary
      }
      guard !call.has(.json) else {
        return try console.printObject {
          $0.member("name", name)
          $0.member("summary", summary)
        }
      }
      try console.output.line("Dropped \(name). \(summary)")
      return try console.output.line(ChangeText.undoHint)
    }
    let sources = try call.read(console) { try $0.sources() }
    let columns: [Listing.Column] = [
      .name, .init(title: "RECORDS", isNumeric: true), .init(title: "LINKS", isNumeric: true),
    ]
    try Listing.print(columns, for: call, console, whenEmpty: "There are no sources.") { listing in
      for source in sources {
        try listing.add([source.name, String(source.records), String(source.links)]) { json in
          json.member("name", source.name)
          json.member("records", source.records)
          json.member("links", source.links)
        }
      }
    }
  }
}

extension Option {
  fileprivate static let dropSource = Option(
    name: "drop", value: "NAME", help: "Take back all that this source said")
}
