import CharacterGraph
import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension Command {
  static let log = Command(
    name: "log",
    summary: "List the last 20 steps, the latest first",
    details:
      "A step is a command that changed what a source or an edit says. What it removed stays in the file for as long as it is listed.",
    options: [.clear] + Option.forEdits,
    examples: ["": "What was done, and when", "--clear": "Leave no trace of what was removed"]
  ) { call, console in
    if call.has(.clear) {
      try await call.changeStore(console) { try await $0.clearHistory(onWait: $1) }
      try console.output.line(call.has(.json) ? "[]" : "Cleared the history.")
      let pins = try call.read(console) { try $0.pins() }
      guard pins.contains(where: { $0.action != .link }) else { return }
      return try console.note(afterOutput: [
        "What the edits hide is still in the file, for as long as a source says it."
      ])
    }
    let steps = try call.read(console) { try $0.history() }
    let columns: [Listing.Column] = [
      .init(title: "STEP", isNumeric: true, effect: .cyan), .init(title: "TIME", effect: .dim),
      .init(title: "COMMAND"), .init(title: "SUMMARY"),
    ]
    try Listing.print(columns, for: call, console, whenEmpty: "There is no history.") { listing in
      for step in steps {
        try listing.add(
          [String(step.number), step.time.formatted(.iso8601), step.command, step.summary],
          members: step.writeMembers)
      }
    }
  }

  static let changes = Command(
    name: "changes",
    summary: "Show what the latest step, or another, did to the graph",
    details: "A filter chooses the nodes that passed it before the step or after it.",
    operands: [Operand(name: "STEP", count: .optional, kind: .number(minimum: 1))],
    options: [.filter, .mostChanges, .database, .json],
    examples: ["": "The latest step", "3 --where status=dead": "Who died in step 3"]
  ) { call, console in
    let (number, filters, limit) = (
      call.operands.first.flatMap { Int($0) }, try call.filters(), call.number(.mostChanges)
    )
    try call.read(console) { graph in
      guard console.isTerminal, !call.has(.json) else {
        return try Listing.print([], for: call, console, whenEmpty: "") { listing in
          try graph.forEachChange(in: number, where: filters, limit: limit) {
            try listing.add($0.cells, members: $0.writeMembers)
          }
        }
      }
      let step = try graph.step(number)
      try console.output.line(
        console.style.apply(.bold, to: "Step \(step.number), \(step.command): \(step.summary)"))
      var text = ChangeText(console)
      try graph.forEachChange(in: number, where: filters, limit: limit) { try text.print($0) }
      try text.finish()
    }
  }

  static let undo = Command(
    name: "undo",
    summary: "Take the latest step back",
    details:
      "Later imports then behave as if it had never been. Repeat it to go further back. It cannot be undone itself.",
    options: Option.forEdits,
    examples: ["": "After an import that went wrong"],
    outcomeOfFailure: "Nothing was changed."
  ) { call, console in
    let step = try await call.changeStore(console) { try await $0.undo(onWait: $1) }
    guard !call.has(.json) else { return try console.printObject(step.writeMembers) }
    try console.output.line("Took back step \(step.number), \(step.command): \(step.summary)")
  }
}

extension Option {
  fileprivate static let clear = Option(
    name: "clear", help: "Forget every step, and what they removed")
  fileprivate static let mostChanges = limit("Print at most N changes")
}

extension HistoryStep {
  fileprivate func writeMembers(to json: JSONWriter) {
    json.member("step", number)
    json.member("time", time.formatted(.iso8601))
    json.member("command", command)
    json.member("summary", summary)
  }
}

extension GraphChange {
  fileprivate var cells: [String] {
    [
      change.rawValue, id.description, name ?? "", field ?? relation ?? "",
      other?.description ?? "", old?.json ?? "", new?.json ?? "",
    ]
  }

  fileprivate func writeMembers(to json: JSONWriter) {
    json.member("change", change.rawValue)
    json.member("id", id)
    json.member("name", name)
    if let field { json.member("field", field) }
    if let relation, let other {
      json.member("relation", relation)
      json.member("other", other)
      json.member("otherName", otherName)
    }
    guard change == .changed else { return }
    json.member("old", old.map { RawJSON($0.json) })
    json.member("new", new.map { RawJSON($0.json) })
  }
}
