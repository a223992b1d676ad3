import CharacterGraphSupport

// A store keeps a history only if it was opened with `keepsHistory`.

extension GraphSnapshot {
  /// The last 20 steps, the latest first.
  public func history() throws -> [HistoryStep] { try stored.history.steps() }

  /// What the latest step, or the one with this number, did to the graph.
  ///
  /// The filters choose the nodes that passed them before the step or after it.
  public func changes(in step: Int? = nil, where filters: [FieldFilter] = [], limit: Int? = nil)
    throws -> [GraphChange]
  {
    var changes: [GraphChange] = []
    try forEachChange(in: step, where: filters, limit: limit) { changes.append($0) }
    return changes
  }

  package func step(_ number: Int?) throws -> HistoryStep { try stored.history.step(number) }

  package func forEachChange(
    in step: Int?, where filters: [FieldFilter], limit: Int?, _ body: (GraphChange) throws -> Void
  ) throws {
    let changes = try StepChanges(of: stored.history.step(step), in: stored)
    let passing = filters.isEmpty ? nil : try changes.keys(passing: filters, in: stored)
    var left = limit ?? .max
    guard left > 0 else { return }
    func isWanted(_ key: NodeKey) -> Bool { passing?.contains(key) ?? true }
    try changes.forEachChange(of: isWanted) {
      try body($0)
      left -= 1
      return left > 0
    }
  }
}

extension CharacterStore {
  /// Takes the latest step back, so that later imports behave as if it had never been, and returns it.
  ///
  /// Throws `.notFound` if there is none.
  @discardableResult
  public func undo() async throws -> HistoryStep { try await undo(onWait: {}) }

  /// Forgets every step, and leaves nothing in the file of what they removed.
  public func clearHistory() async throws { try await clearHistory(onWait: {}) }

  package func undo(onWait: @escaping @Sendable () -> Void) async throws -> HistoryStep {
    try await writing { try $0.write(WriteRequest($1, onWait: onWait)) { try $0.undo() } }
  }

  package func clearHistory(onWait: @escaping @Sendable () -> Void) async throws {
    try await writing { database, cancellation in
      var request = WriteRequest(cancellation, onWait: onWait)
      request.vacuums = true
      try database.write(request) { try $0.clearHistory() }
    }
  }
}
