/// What keeps a query from exhausting the stack or the memory.
package enum QueryLimits {
  /// In Unicode scalars.
  package static let length = 100_000
  /// How deep expressions may be nested.
  static let nesting = 100
  /// How deep lists and maps may be nested. Stored attributes come well within it.
  static let valueNesting = 600
  /// Clauses, and the nodes in patterns.
  static let parts = 500
  /// What may be in memory at once, to be sorted, grouped or collected. See `Value.weight`.
  package static let heldValues = 20_000_000
}
