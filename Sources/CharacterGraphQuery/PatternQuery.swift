import CharacterGraphSupport

/// A read-only query in the style of Cypher, ready to run on one graph.
///
/// `MATCH (a)-[:friends]->(b {id: 7}) RETURN a.name` goes through these stages:
///
/// 1. `Lexer` cuts it into tokens, and `Parser` makes them a tree of clauses.
/// 2. `Checker` checks names and types, and gives each variable a slot in a row.
/// 3. `Planner` orders each pattern: find `b` by its id, and follow `friends` backwards to `a`.
/// 4. `Execution` makes an iterator of each step. They fill in one shared row, again and again.
package struct PatternQuery {
  /// A name in the query that matches nothing.
  package enum Miss: Hashable {
    case label(String)
    case relation(String)
    /// A property that every node, or every link, lacked when it was asked for it.
    case nodeProperty(String)
    case linkProperty(String)
  }

  package let columns: [String]
  private let graph: any QueryGraph
  private let budget: Budget
  private let plan: Plan
  private let slotNames: [String]
  private let unknownNames: [Miss]

  /// Throws a `QueryError` for any fault that can be seen without running it.
  package init(
    _ text: String, parameters: [String: QueryValue] = [:], on graph: any QueryGraph,
    cancellation: Cancellation = Cancellation(), heldValues: Int = QueryLimits.heldValues
  ) throws {
    budget = Budget(heldValues, cancellation)
    let source = try Source(text)
    let checker = Checker(source: source, parameters: parameters, graph: graph, budget: budget)
    plan = try checker.plan(Parser.parse(source))
    columns = plan.columns.map(\.name)
    self.graph = graph
    slotNames = checker.slotNames
    unknownNames = checker.unknownNames
  }

  /// The plan in words, a line for each step.
  package var explanation: [String] {
    Explanation(slotNames: slotNames, graph: graph).lines(for: plan.steps)
      + ["Return " + columns.joined(separator: ", ")]
  }

  /// Gives each row to `body` as it is found, and returns the names that matched nothing.
  @discardableResult
  package func run(
    _ body: ([QueryValue]) throws -> Void
  ) throws -> [Miss] {
    let execution = Execution(graph: graph, budget: budget)
    let rows = execution.iterator(for: plan.steps)
    var row = Row(repeating: .null, count: slotNames.count)
    try rows.start(&row)
    while try rows.next(&row) { try body(plan.columns.map { row[$0.slot] }) }
    return unknownNames + execution.missedProperties
  }
}
