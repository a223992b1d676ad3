import CharacterGraphSupport

/// What a query parameter does to choose a page.
enum PageParameter {
  case number
  case offset
  case cursor
  /// It says how many records a page has.
  case size

  private static let otherNames: [String: Self] = [
    "p": .number, "pg": .number, "start": .offset, "from": .offset, "startindex": .offset,
    "pagetoken": .cursor, "paginationtoken": .cursor, "startcursor": .cursor, "skiptoken": .cursor,
    "size": .size, "count": .size, "first": .size, "top": .size, "take": .size, "rows": .size,
    "max": .size, "maxresults": .size, "maxrecords": .size, "maxitems": .size, "pagelen": .size,
  ]

  /// What a name stands for, such as `.offset` for `skip` or `pagination[start]`.
  init?(name: String) {
    let word = String(name.loose.filter(\.isLetter).trimmingPrefix("pagination"))
    switch PagingKey(word) {
    case .pageNumber: self = .number
    case .offset: self = .offset
    case .cursor, .nextCursor, .nextToken: self = .cursor
    case .pageSize: self = .size
    default:
      guard let role = Self.otherNames[word] ?? Self.otherNames[name.loose] else { return nil }
      self = role
    }
  }
}

/// The parameters of an address that choose a page.
struct PageQuery {
  private var parameters: [PageParameter: WebAddress.Parameter] = [:]

  /// - Parameter chosen: The name of a parameter that is known to choose the page.
  init(_ address: WebAddress, chosen: String? = nil) {
    let hasSize = address.query.contains {
      PageParameter(name: $0.name) == .size && Int32($0.value) != nil
    }
    for parameter in address.query {
      let isChosen = parameter.name == chosen
      guard let role = PageParameter(name: parameter.name) ?? (isChosen ? .number : nil) else {
        continue
      }
      // These words are as often filters, as in `from=1990`, `p=ann` and `size=large`.
      let word = parameter.name.lowercased()
      let isDoubtful = ["from", "start"].contains(word) && !hasSize && parameter.value != "0"
      let isNumber = Int32(parameter.value) != nil
      if !isChosen, isDoubtful || (!isNumber && (role == .size || ["from", "p"].contains(word))) {
        continue
      }
      // A day is a filter, as in `after=2024-03-09`.
      let parts = parameter.value.split(separator: "-")
      if !isChosen, parts.count > 2, parts[0].count == 4, Int(parts[0]) != nil { continue }
      let actual = isNumber || role == .size ? role : .cursor
      if isChosen || parameters[actual] == nil { parameters[actual] = parameter }
    }
  }

  subscript(role: PageParameter) -> WebAddress.Parameter? { parameters[role] }

  func value(_ role: PageParameter) -> Int? {
    parameters[role].flatMap { Int32($0.value) }.map(Int.init)
  }

  func role(of name: String) -> PageParameter? { parameters.first { $0.value.name == name }?.key }

  /// Whether the parameter says where a page starts, as opposed to its size or a filter.
  func isPosition(_ name: String) -> Bool { role(of: name) ?? .size != .size }

  /// Whether it asks for a page that cannot be the first.
  var isPastTheStart: Bool {
    value(.number) ?? 0 > 1 || value(.offset) ?? 0 > 0
      || !["", "*", "0", "-1", "null"].contains(self[.cursor]?.value ?? "")
  }
}
