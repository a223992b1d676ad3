/// Gives rows one at a time, by filling its slots of a row that all iterators share.
///
/// An iterator never calls itself, so state that every row touches is `@exclusivity(unchecked)`.
/// The checks would take a tenth of a scan's time.
protocol RowIterator: AnyObject {
  /// Begins, or begins again, with the slots that earlier steps have filled.
  func start(_ row: inout Row) throws
  /// False when there are no more.
  func next(_ row: inout Row) throws -> Bool
}

/// One run of a plan. It makes iterators of steps, and closures of terms.
final class Execution {
  let graph: any QueryGraph
  let budget: Budget
  var propertyReaders: [PropertyReader] = []

  init(graph: any QueryGraph, budget: Budget) {
    self.graph = graph
    self.budget = budget
  }

  var missedProperties: [PatternQuery.Miss] { propertyReaders.flatMap(\.misses) }

  func iterator(for steps: [Step]) -> any RowIterator {
    steps.reduce(Once() as any RowIterator) { iterator(for: $1, after: $0) }
  }

  private func iterator(for step: Step, after input: any RowIterator) -> any RowIterator {
    func forEachRow(_ inner: any RowIterator) -> any RowIterator {
      NestedLoop(outer: input, inner: inner, budget: budget)
    }
    switch step {
    case .scan(let slot, let kind): return forEachRow(scan(kind, into: slot))
    case .seek(let seek): return forEachRow(iterator(for: seek))
    case .ends(let link, let slot):
      return forEachRow(
        EachValue(into: slot) { row in
          try row[link].linksInPattern(isList: false)?.flatMap {
            Set([$0.source, $0.target]).sorted()
          }
          .map(Value.node) ?? []
        })
    case .follow(let traversal): return forEachRow(iterator(for: traversal))
    case .unwind(let term, let slot):
      let list = evaluator(term)
      return forEachRow(
        EachValue(into: slot) { row in
          let value = try list(&row)
          return value.list ?? (value.isNull ? [] : [value])
        })
    case .optional(let steps, let slots):
      return forEachRow(OrNulls(iterator(for: steps), slots: slots))
    case .union(let sides): return forEachRow(Concatenation(sides.map(iterator)))
    case .path(let path):
      return Filter(input) { row in
        path.fill(&row)
        return true
      }
    case .assign(let slot, let term):
      let value = evaluator(term)
      return Filter(input) { row in
        row[slot] = try value(&row)
        return true
      }
    case .filter(let conditions): return Filter(input, test: test(conditions))
    case .group(let grouping): return Groups(input, grouping, self)
    case .distinct(let slots): return Distinct(input, slots: slots, budget: budget)
    case .sort(let sorting): return Sorted(input, sorting, self)
    case .page(let skip, let limit): return Page(input, skip: skip, limit: limit ?? .max)
    }
  }

  private func scan(_ kind: Int?, into slot: Int) -> any RowIterator {
    var nodes: [Value]?
    return EachValue(into: slot) { [graph] _ in
      if let nodes { return nodes }
      nodes = try graph.nodes(ofKind: kind).map(Value.node)
      return nodes ?? []
    }
  }

  private func iterator(for seek: Seek) -> any RowIterator {
    let values = evaluator(seek.values)
    return EachValue(into: seek.slot) { [graph] row in
      let wanted = try values(&row)
      guard wanted.isNull || wanted.list != nil else {
        throw ValueType.list.refusal(of: wanted, by: "IN").placed(at: seek.values.span)
      }
      let nodes = try wanted.asList.flatMap { try graph.nodes(whose: seek.key, is: $0) }
      return Set(nodes).sorted().map(Value.node)
    }
  }

  private func iterator(for traversal: Traversal) -> any RowIterator {
    let links = LinkFinder(traversal, self)
    if traversal.hop.isGiven { return GivenLinks(traversal) }
    if traversal.hop.shortest != nil {
      return ShortestPaths(links, test: test(traversal.conditions))
    }
    if traversal.hop.length == nil { return SingleLinks(links) }
    return traversal.wantsEndsOnly ? ReachedNodes(links) : LinkRuns(links)
  }
}

extension NamedPath {
  func fill(_ row: inout Row) {
    let taken = links.flatMap { row[$0].list ?? [row[$0]] }.compactMap(\.link)
    row[slot] = row[start].node.map { .path(QueryPath(start: $0, links: taken)) } ?? .null
  }
}
