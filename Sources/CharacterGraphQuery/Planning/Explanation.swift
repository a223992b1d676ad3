/// Puts a plan into words.
struct Explanation {
  let slotNames: [String]
  let graph: any QueryGraph

  func lines(for steps: [Step]) -> [String] { steps.flatMap(lines) }

  private func lines(for step: Step) -> [String] {
    switch step {
    case .scan(let slot, let kind):
      ["Scan every \(kind.flatMap { graph.kindNames[$0] } ?? "node") as \(slotNames[slot])"]
    case .seek(let seek): ["Look up \(slotNames[seek.slot]) by \(seek.key)"]
    case .ends(let link, let slot): ["Take each end of \(slotNames[link]) as \(slotNames[slot])"]
    case .follow(let traversal):
      ["\(verb(for: traversal)) \(pattern(of: traversal.hop))"]
        + indented(traversal.conditions.flatMap(lines))
    case .path(let path): ["Make the path \(slotNames[path.slot])"]
    case .filter(let conditions): conditions.flatMap(lines)
    case .optional(let steps, _): ["Optionally"] + indented(lines(for: steps))
    case .unwind(let list, let slot): ["Unwind a list as \(slotNames[slot])"] + subqueries(of: list)
    case .assign(let slot, let term): ["Compute \(slotNames[slot])"] + subqueries(of: term)
    case .group(let grouping):
      [
        "Aggregate \(names(grouping.aggregates.map(\.slot)))"
          + (grouping.keys.isEmpty ? "" : " by \(names(grouping.keys.map(\.slot)))")
      ]
    case .distinct(let slots): ["Drop repeats of \(names(slots))"]
    case .sort(let sorting):
      [
        "Sort by "
          + sorting.keys.map { $0.text + ($0.isDescending ? " DESC" : "") }.joined(separator: ", ")
          + (sorting.best.map { ", holding only the first \($0)" } ?? "")
      ]
    case .page(let skip, let limit):
      (skip > 0 ? ["Skip \(skip)"] : []) + (limit.map { ["Stop after \($0)"] } ?? [])
    case .union(let sides):
      sides.enumerated().flatMap { [$0 == 0 ? "First" : "And then"] + indented(lines(for: $1)) }
    }
  }

  private func lines(for condition: Condition) -> [String] {
    let text = condition.text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    return ["Keep if \(text)"] + subqueries(of: condition.term)
  }

  private func subqueries(of term: Term) -> [String] {
    switch term.kind {
    case .exists(let steps), .count(let steps): indented(lines(for: steps))
    default: term.operands.flatMap(subqueries)
    }
  }

  private func verb(for traversal: Traversal) -> String {
    switch traversal.hop.shortest {
    case .one: "Search from both ends for a shortest"
    case .all: "Search from both ends for every shortest"
    case nil: traversal.wantsEndsOnly ? "Reach each end of" : "Follow"
    }
  }

  private func pattern(of hop: Hop) -> String {
    let names = hop.relations?.compactMap { graph.relationNames[$0] }.joined(separator: "|")
    let length = hop.length.map { "*\($0.least)..\($0.most == .max ? "" : String($0.most))" }
    return "(\(slotNames[hop.from]))\(hop.direction == .incoming ? "<" : "")-["
      + (names.map { ":" + $0 } ?? "") + (length ?? "")
      + "]-\(hop.direction == .outgoing ? ">" : "")(\(slotNames[hop.to]))"
  }

  private func names(_ slots: [Int]) -> String {
    slots.map { slotNames[$0] }.joined(separator: ", ")
  }

  private func indented(_ lines: [String]) -> [String] { lines.map { "  " + $0 } }
}
