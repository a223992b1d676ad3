extension Function {
  static let onLists: [Function] = [
    Function("size", [.list, .string], gives: .integer) {
      Value($0.first.list?.count ?? $0.first.asText.unicodeScalars.count)
    },
    Function("isEmpty", [.list, .string, .map], gives: .bool) {
      .bool(
        try $0.first.list?.isEmpty ?? $0.first.string?.isEmpty ?? $0.properties().members.isEmpty)
    },
    Function("head", .list, gives: .any) { $0.first.asList.first ?? .null },
    Function("last", .list, gives: .any) { $0.first.asList.last ?? .null },
    Function("tail", .list, gives: .list) { .list(Array($0.first.asList.dropFirst())) },
    Function("reverse", [.list, .string], gives: [.list, .string]) {
      $0.first.list.map { .list($0.reversed()) } ?? .string(String($0.first.asText.reversed()))
    },
    Function("range", .integer, .integer, .integer, optional: 1, gives: .list) {
      let (first, last, step) = (
        $0.first.integer ?? 0, $0.second.integer ?? 0, $0.third.integer ?? 1
      )
      guard step != 0 else { throw QueryError("range() cannot step by 0") }
      try $0.execution.budget.require((Double(last) - Double(first)) / Double(step))
      let numbers = sequence(first: first) {
        let next = $0.addingReportingOverflow(step)
        return next.overflow ? nil : next.partialValue
      }
      return .list(numbers.lazy.prefix { step > 0 ? $0 <= last : $0 >= last }.map(Value.integer))
    },
  ]
}
