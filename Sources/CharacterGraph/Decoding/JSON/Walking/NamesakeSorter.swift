import CharacterGraphSupport
import StreamingJSON

/// Tells apart the records of one input that have no id and share a name.
///
/// Two are one character unless some field that both have differs. Only hashes are kept.
struct NamesakeSorter {
  /// The hash of each field's value, by the hash of its key.
  typealias Fields = [(key: Int, value: Int)]

  /// Comparing each record with every earlier one of its name would take quadratic time.
  private static let namesakesCompared = 100

  private var characters: [String: (spelling: String, fields: [Fields])] = [:]

  static func fields(_ values: some Sequence<(key: String, value: JSONNode)>) -> Fields {
    values.filter { !$0.value.isBlank && !($0.value.isArray && $0.value.isLeaf) }.map {
      key, value in
      (key.hashValue, value.withText(\.hashValue) ?? value.minified.withBytes(\.hashValue))
    }
  }

  /// The id of a later character of this name, such as `Ann (2)`. Nil for the first.
  mutating func id(ofRecordNamed name: String, with fields: Fields) -> String? {
    let key = name.folded
    var known = characters.removeValue(forKey: key) ?? (name, [])
    defer { characters[key] = known }
    let match = known.fields.prefix(Self.namesakesCompared).firstIndex { earlier in
      fields.allSatisfy { field in
        earlier.first { $0.key == field.key }?.value ?? field.value == field.value
      }
    }
    if let match {
      known.fields[match] += fields.filter { new in
        !known.fields[match].contains { $0.key == new.key }
      }
    } else {
      known.fields.append(fields)
    }
    let number = match.map { $0 + 1 } ?? known.fields.count
    return number == 1 ? nil : "\(known.spelling) (\(number))"
  }
}
