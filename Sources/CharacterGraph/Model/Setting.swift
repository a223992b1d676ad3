/// An option that advice refers to, perhaps with a value to give it.
public struct Setting: Sendable, Hashable, Codable, CustomStringConvertible {
  /// Every option and call that advice can name. The command has its own word for each.
  package enum Name: String, Sendable, Codable, CaseIterable {
    // Of an import.
    case records, id, name, avatar, studio, relations, numberedKeys, prefix, kind, allRelations
    case format, source, target, relationFrom, sum, directed, undirected, ends, split, encoding
    case mapping, sourceName, append, sync, strict, skipInvalid, force
    // Of a download.
    case headers, follow, depth, maxPages, pageParameter, maxRequests
    // Of a question.
    case filters, edgeFilters, weight, length, via, bothWays, sample
    // Of a store.
    case databasePath, timeout, destination
    case importing, standardInput, listingCharacters, listingStudios, linking, unlinking
  }

  private enum CodingKeys: String, CodingKey {
    case option = "name"
    case value
  }

  package let option: Name
  /// The value that the advice gives it, if any, as it would be typed on a command line.
  public let value: String?

  package init(_ option: Name, _ value: String? = nil) {
    self.option = option
    self.value = value
  }

  /// As Swift spells it, such as `skipInvalid`.
  public var name: String {
    switch option {
    case .undirected: "directed"
    case .bothWays: "undirected"
    case .filters: "where"
    case .edgeFilters: "filters"
    case .databasePath: "path"
    case .destination: "to"
    case .importing: "importJSON(at:)"
    case .standardInput: "importJSON(chunks:)"
    case .listingCharacters: "characters()"
    case .listingStudios: "studios()"
    case .linking: "pinLink(_:to:)"
    case .unlinking: "pinUnlink(_:from:)"
    default: option.rawValue
    }
  }

  /// As an argument in Swift, such as `records: "data"`, or only its name if it has no value.
  public var description: String { literal.map { "\(name): \($0)" } ?? name }

  /// Its value in the type that the option has.
  private var literal: String? {
    func list(_ text: some StringProtocol) -> String {
      text.split(separator: ",").map { String($0) }.description
    }
    return switch option {
    case .allRelations, .append, .bothWays, .directed, .follow, .force, .skipInvalid, .strict,
      .sync:
      "true"
    case .undirected: "false"
    case .depth, .maxPages, .sample: value
    case .ends, .format: value.map { "." + $0 }
    case .name: value.map(list)
    case .relations: value.map { [$0].description }
    case .filters, .edgeFilters:
      value.flatMap { try? FieldFilter(parsing: $0) }.map { "[\($0.literal)]" }
    case .via: value.map { ".init(\([$0]))" }
    case .numberedKeys:
      value.map { text in
        let relation = String(text.prefix { $0 != "=" })
        let prefixes = list(text.dropFirst(relation.count + 1))
        return "[.init(relation: \(relation.debugDescription), prefixes: \(prefixes))]"
      }
    default: value?.debugDescription
    }
  }
}
