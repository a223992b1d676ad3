import CharacterGraph
import CharacterGraphSupport

/// A call that cannot be carried out as it was typed.
struct UsageError: Error {
  let message: String
  var advice: String?
  var command: String?
}

/// A command with arguments that fit its declaration.
struct Call: Sendable {
  let command: Command
  var operands: [String] = []
  /// By option name. A switch has an empty string.
  var values: [String: [String]] = [:]

  func has(_ option: Option) -> Bool { values[option.name] != nil }
  func text(_ option: Option) -> String? { values[option.name]?.last }
  func texts(_ option: Option) -> [String] { values[option.name] ?? [] }
  func number(_ option: Option) -> Int? { text(option).flatMap { Int($0) } }

  func requireAtMostOne(of options: Option...) throws {
    let given = options.filter(has).map(\.flag)
    if given.count > 1 {
      throw UsageError(message: "\(Wording.list(given)) cannot be used together")
    }
  }

  /// The store that the call names. Opening it touches nothing.
  func store(_ console: Console) throws -> CharacterStore {
    let fromEnvironment = console.environment("CHARGRAPH_DB").flatMap { $0.isEmpty ? nil : $0 }
    return try .onDemand(
      path: text(.database) ?? fromEnvironment ?? "characters.db", timeout: timeout)
  }

  /// Reads on this thread, so that a query starts no other.
  func read<Result>(_ console: Console, _ body: (borrowing GraphSnapshot) throws -> Result) throws
    -> Result
  {
    try store(console).read(body)
  }

  /// Runs work that has something to tidy up if it is interrupted, and leaves the store as one file.
  @MainActor
  func withStore<Result: Sendable>(
    _ console: Console, _ body: @escaping @Sendable (CharacterStore) async throws -> Result
  ) async throws -> Result {
    let store = try store(console)
    // The task starts only when this function waits, so no interrupt can come before its handler.
    let task = Task { try await body(store) }
    console.onInterrupt(task.cancel)
    let result = await task.result
    if case .success = result { console.onWorkDone() }
    await store.close()
    return try result.get()
  }

  /// Runs work that writes to a store, and says so if it has to wait.
  ///
  /// - Parameter creates: Whether a database that is not there is made, and not reported missing.
  @MainActor
  func changeStore<Result: Sendable>(
    _ console: Console, creates: Bool = false,
    _ body:
      @escaping @Sendable (CharacterStore, _ onWait: @escaping @Sendable () -> Void) async throws ->
      Result
  ) async throws -> Result {
    try await withStore(console) { [errors = console.errors] store in
      if !creates { try await store.read { _ in } }
      return try await body(store) { errors.note(waitingNote) }
    }
  }

  /// Edits a store, as one transaction and one step.
  @MainActor
  func write<Result: Sendable>(
    _ console: Console, creates: Bool = false,
    _ body: @escaping @Sendable (borrowing GraphEditor) throws -> Result
  ) async throws -> Result {
    try await changeStore(console, creates: creates) {
      try await $0.write(command: stepName, onWait: $1, body)
    }
  }

  /// The call as the history shows it: its command, and what it is about.
  var stepName: String {
    func words(_ names: String...) -> [String] {
      names.flatMap { name in (values[name] ?? []).flatMap { ["--" + name, $0] } }
        .filter { !$0.isEmpty }
    }
    let arguments = words("drop", "revert", "merge", "pin") + operands + words("relation")
    return Wording.clipped(
      ([command.name] + arguments.map(Wording.shellWord)).joined(separator: " "))
  }

  /// What became of the data, if the call fails when only its report is left to print.
  var outcomeOfSuccess: String? {
    guard command.outcomeOfFailure != nil, values["dry-run"] == nil else {
      return command.outcomeOfFailure
    }
    return
      "The \(command.name == "import" ? "import" : "change") was committed. Only its report is lost."
  }

  /// Removes what a run of this call leaves behind when it is stopped dead.
  func tidyUp(_ console: Console) {
    try? read(console) { _ in }
    guard let path = text(.output("")) else { return }
    for folder in [path, FilePaths.split(FilePaths.absolute(path)).folder] {
      PendingFile.removeAbandoned(in: folder)
    }
  }

  /// Only a path may keep the bytes that are not UTF-8. Any other text is compared or stored.
  var withReadableText: Call {
    var call = self
    if !command.operands.contains(where: { $0.kind == .file }) {
      call.operands = operands.map(SystemText.readable)
    }
    for option in command.options where option.kind != .file {
      call.values[option.name] = values[option.name]?.map(SystemText.readable)
    }
    return call
  }

  private var timeout: Duration { .seconds(number(.timeout) ?? 60) }

  /// What a writer says while it waits its turn.
  var waitingNote: String {
    let seconds = Int(timeout.components.seconds)
    return
      "Waiting for another program to finish with the database (up to \(Wording.count(seconds, "second")))..."
  }
}
