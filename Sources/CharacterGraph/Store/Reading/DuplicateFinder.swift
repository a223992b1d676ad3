import CharacterGraphSQLite
import CharacterGraphSupport

/// Finds nodes whose names are the same or nearly so, without comparing all pairs.
///
/// Each name is put in a few blocks, and only names in one block are compared. Two names that are
/// one slip apart become the same when a letter is left out of one or both, so each way to leave a
/// letter out is a block.
struct DuplicateFinder {
  /// The first node of a kind with one search name.
  private struct Name {
    let key: NodeKey
    let kind: NodeKind
    let text: String
    let words: [String]

    var letters: String { words.joined() }
  }

  private struct Pair: Hashable {
    let first: NodeKey
    let second: NodeKey
  }

  /// Below these a different letter makes a different name: Mary and Mark, Henry V and Henry VI.
  private static let shortestName = 6
  private static let shortestWord = 4
  /// A fuller block is a family of names, and no slip.
  private static let largestBlock = 16
  private static let longestName = 100

  let snapshot: Snapshot

  /// In order of first appearance.
  func pairs() throws -> [LikelyDuplicate] {
    var reasons: [Pair: String] = [:]
    let names = try distinctNames(noting: &reasons)
    var entries: [(block: UInt64, name: Int)] = []
    for (index, name) in names.enumerated() {
      try snapshot.cancellation.check()
      entries += Self.blocks(of: name).map { ($0, index) }
    }
    entries.sort { $0.block < $1.block }
    var start = 0
    while start < entries.count {
      let end = entries[start...].firstIndex { $0.block != entries[start].block } ?? entries.count
      defer { start = end }
      guard (2...Self.largestBlock).contains(end - start) else { continue }
      for place in start..<end {
        for later in place + 1..<end {
          let (one, other) = (names[entries[place].name], names[entries[later].name])
          guard one.key != other.key, one.kind == other.kind, let reason = Self.reason(one, other)
          else { continue }
          reasons[Pair(first: min(one.key, other.key), second: max(one.key, other.key))] = reason
        }
      }
    }
    return try reasons.sorted { ($0.key.first, $0.key.second) < ($1.key.first, $1.key.second) }.map
    {
      LikelyDuplicate(
        first: try snapshot.characters.character(key: $0.first),
        second: try snapshot.characters.character(key: $0.second), reason: $1)
    }
  }

  private func distinctNames(noting reasons: inout [Pair: String]) throws -> [Name] {
    var names: [Name] = []
    var previous: String?
    try snapshot.connection.forEachRow(
      "SELECT key, kind, name, search_name FROM node WHERE search_name <> '' ORDER BY 4, 2, 1"
    ) { row in
      let (text, searchName) = (row.string(2) ?? "", row.string(3) ?? "")
      defer { previous = searchName }
      guard searchName == previous, let first = names.last, first.kind == row.kind(1) else {
        return names.append(
          Name(
            key: row.int(0), kind: row.kind(1), text: text, words: SearchName.words(in: searchName))
        )
      }
      reasons[Pair(first: first.key, second: row.int(0))] =
        first.text == text ? "same name" : "same name but for case, accents or punctuation"
    }
    return names
  }

  private static func blocks(of name: Name) -> [UInt64] {
    let letters = name.words.flatMap(\.unicodeScalars)
    func hash(_ scalars: [Unicode.Scalar], without skipped: Int = -1) -> UInt64 {
      // FNV-1a. A chance collision only costs a comparison.
      var hash: UInt64 = 0xCBF2_9CE4_8422_2325
      for index in scalars.indices where index != skipped {
        hash = (hash ^ UInt64(scalars[index].value)) &* 0x100_0000_01B3
      }
      return hash
    }
    var blocks = [hash(letters), hash(name.words.sorted().flatMap(\.unicodeScalars))]
    guard (shortestName...longestName).contains(letters.count) else { return blocks }
    var offset = 0
    for word in name.words {
      let range = offset..<offset + word.unicodeScalars.count
      if maySlip(word) { blocks += range.map { hash(letters, without: $0) } }
      offset = range.upperBound
    }
    return blocks
  }

  private static func maySlip(_ word: String) -> Bool {
    word.unicodeScalars.count >= shortestWord && !isNumber(word)
  }

  private static func isNumber(_ word: String) -> Bool {
    word.utf8.contains(where: \.isASCIIDigit) || word.utf8.allSatisfy("ivx".utf8.contains)
  }

  private static func reason(_ one: Name, _ other: Name) -> String? {
    guard one.words.filter(isNumber) == other.words.filter(isNumber) else { return nil }
    if one.letters == other.letters { return "same name but for case, accents or punctuation" }
    if one.words.sorted() == other.words.sorted() { return "same words in another order" }
    return Spelling.distance(one.letters, other.letters) == 1 ? "one letter apart" : nil
  }
}
