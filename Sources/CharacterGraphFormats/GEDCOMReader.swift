import CharacterGraphSupport
import StreamingJSON

extension GraphFormat {
  package static let gedcom = GraphFormat(
    name: "GEDCOM", extensions: ["ged", "gedcom"],
    recognizes: { $0.prefix { !$0.isNewline }.split(separator: " ") == ["0", "HEAD"] },
    reader: { GEDCOMReader($0, $1) })
}

/// Reads a family tree. People are nodes, and a family becomes the links `spouse` and `parents`.
///
/// A family names its members and they name it, in any order and often on one side only. So the
/// links wait until the end.
final class GEDCOMReader: GraphReader {
  private struct Family {
    var partners: [String] = []
    /// Those who name it as their own, which counts where it lacks a partner.
    var claimants: [String] = []
    /// With how each came into it, such as "adopted".
    var children: [(id: String, pedigree: String?)] = []
    var fields = Fields()
  }

  /// A line of level 1, and those below it.
  private typealias Entry = (line: GEDCOMLine, details: ArraySlice<GEDCOMLine>)

  /// Each child gets a link to each of them.
  private static let mostPartners = 8
  /// The names of fields. Any other tag is its own name.
  private static let words = [
    "ADDR": "address", "ADOP": "adoption", "ANUL": "annulment", "BAPM": "baptism", "BIRT": "birth",
    "BURI": "burial", "CAUS": "cause", "CENS": "census", "CHR": "christening", "CREM": "cremation",
    "DEAT": "death", "DIV": "divorce", "DSCR": "description", "EDUC": "education",
    "EMIG": "emigration", "ENGA": "engagement", "EVEN": "event", "GRAD": "graduation",
    "IMMI": "immigration", "MARR": "marriage", "NAME": "other_names", "NATI": "nationality",
    "NATU": "naturalization", "NICK": "nickname", "OCCU": "occupation", "PLAC": "place",
    "REFN": "reference", "RELI": "religion", "RESI": "residence", "RETI": "retirement",
    "TITL": "title",
  ]

  private let input: GEDCOMInput
  private let writer: GraphWriter
  private var families: [String: Family] = [:]
  private var familyOrder: [String] = []
  private var people: Set<String> = []

  init(_ source: @escaping ByteSource, _ writer: GraphWriter) {
    input = GEDCOMInput(source)
    self.writer = writer
  }

  func step() throws -> Bool {
    let record = try input.nextRecord()
    guard let first = record.first else {
      throw FormatError(line: input.line, "the file ends without 0 TRLR, and may be cut off")
    }
    let entries = Self.entries(in: record.dropFirst())
    switch first.tag {
    case "HEAD":
      input.encoding =
        try entries.first { $0.line.tag == "CHAR" }.flatMap { try input.text(of: $0.line) } ?? ""
    case "INDI": try readPerson(id(of: first), entries, line: first.number)
    case "FAM": try readFamily(id(of: first), entries, line: first.number)
    case "SUBM", "SUBN": break
    case "TRLR":
      if try !input.isAtEnd { writer.omit("what follows TRLR") }
      writeLinks(line: first.number)
      return false
    default: omit(first.tag)
    }
    return true
  }

  private func readPerson(_ id: String, _ entries: [Entry], line: Int) throws {
    guard people.insert(id).inserted else {
      throw FormatError(line: line, "two people have the id \(Wording.quoted(id))")
    }
    var (name, fields) = (String?.none, Fields())
    for entry in entries {
      switch (entry.line.tag, entry.line.pointer) {
      case ("FAMS", let family?): update(family) { $0.claimants.append(id) }
      case ("FAMC", let family?):
        let pedigree = try detail("PEDI", of: entry)
        update(family) { $0.children.append((id, pedigree)) }
      case ("NAME", _):
        // The surname stands between slashes.
        let parts = try input.text(of: entry.line)?.split(
          separator: "/", omittingEmptySubsequences: false)
        let given =
          try parts?.joined(separator: " ")
          ?? ["GIVN", "SURN"].compactMap { try detail($0, of: entry) }.joined(separator: " ")
        let full = given.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        if let nickname = try detail("NICK", of: entry) { fields.add("nickname", .text(nickname)) }
        guard !full.isEmpty else { continue }
        guard name == nil else {
          fields.add("other_names", .text(full))
          continue
        }
        name = full
        let surname =
          try parts?.dropFirst().first.map { String($0).trimmed } ?? detail("SURN", of: entry)
        fields["surname"] = surname?.isEmpty == false ? surname.map(AttributeValue.text) : nil
      default: try add(entry, to: &fields)
      }
    }
    writer.node(id, label: name, fields, line: line)
  }

  private func readFamily(_ id: String, _ entries: [Entry], line: Int) throws {
    var fields = Fields()
    for entry in entries {
      switch (entry.line.tag, entry.line.pointer) {
      case ("HUSB", let partner?), ("WIFE", let partner?):
        update(id) { $0.partners.append(partner) }
      case ("CHIL", let child?): update(id) { $0.children.append((child, nil)) }
      case ("_UID", _), ("UID", _), ("RIN", _): break  // Ids of the family, which is not kept.
      default: try add(entry, to: &fields)
      }
    }
    guard families[id]?.partners.count ?? 0 <= Self.mostPartners else {
      throw FormatError(line: line, "this family has over \(Self.mostPartners) partners")
    }
    update(id) { $0.fields = fields }
  }

  private func writeLinks(line: Int) {
    var parentage: Set<[String]> = []
    for family in familyOrder.compactMap({ families[$0] }) {
      // GEDCOM 7 points to VOID for someone who is not in the file.
      var seen: Set = ["VOID"]
      var partners = family.partners.filter { seen.insert($0).inserted }
      partners += family.claimants.filter { seen.insert($0).inserted }.prefix(
        max(2 - partners.count, 0))
      for partner in partners.dropFirst() {
        writer.link(
          partners[0], partner, isDirected: false, relation: "spouse", family.fields, line: line)
      }
      if partners.count < 2, !family.fields.isEmpty {
        writer.omit("the events of families with one partner")
      }
      if partners.isEmpty, family.children.count > 1 { writer.omit("siblings with no parent") }
      let pedigrees = Dictionary(family.children.map { ($0.id, $0.pedigree) }) { $0 ?? $1 }
      for (child, _) in family.children where child != "VOID" {
        var fields = Fields()
        fields["pedigree"] = pedigrees[child]?.map { .text($0.lowercased()) }
        for parent in partners where parentage.insert([child, parent]).inserted {
          writer.link(child, parent, isDirected: true, relation: "parents", fields, line: line)
        }
      }
    }
  }

  /// An event or a fact: `1 BIRT` with `2 DATE` below it becomes `birth_date`.
  private func add(_ entry: Entry, to fields: inout Fields) throws {
    let tag = entry.line.tag
    // The time of the last change would make a change of every new export.
    if tag == "CHAN" { return }
    guard entry.line.pointer == nil, !["SOUR", "OBJE"].contains(tag) else { return omit(tag) }
    let key = Self.word(for: tag)
    if let text = try input.text(of: entry.line) {
      fields.add(key, text == "Y" ? .json("true") : .text(text))
    } else if entry.details.isEmpty, Self.words[tag] != nil {
      fields.add(key, .json("true"))
    }
    for (line, _) in Self.entries(in: entry.details) {
      if line.pointer != nil || ["SOUR", "OBJE"].contains(line.tag) {
        omit(line.tag)
      } else if let text = try input.text(of: line) {
        fields.add(key + "_" + Self.word(for: line.tag), .text(text))
      }
    }
  }

  private func omit(_ tag: String) {
    let words = ["SOUR": "sources", "REPO": "sources", "OBJE": "media", "NOTE": "shared notes"]
    writer.omit(words[tag] ?? "the tag \(tag)")
  }

  private func detail(_ tag: String, of entry: Entry) throws -> String? {
    try entry.details.first { $0.tag == tag }.flatMap(input.text)
  }

  private func id(of line: GEDCOMLine) throws -> String {
    guard let id = line.id else {
      throw FormatError(line: line.number, "this \(line.tag) has no id such as @I1@")
    }
    return id
  }

  private func update(_ family: String, _ change: (inout Family) -> Void) {
    guard family != "VOID" else { return }
    if families[family] == nil { familyOrder.append(family) }
    change(&families[family, default: Family()])
  }

  private static func word(for tag: String) -> String {
    words[tag] ?? String(tag.lowercased().trimmingPrefix("_"))
  }

  /// The lines at the top of these, each with those below it.
  private static func entries(in lines: ArraySlice<GEDCOMLine>) -> [Entry] {
    var (rest, entries) = (lines, [Entry]())
    while let line = rest.popFirst() {
      entries.append((line, rest.prefix { $0.level > line.level }))
      rest = rest.dropFirst(entries[entries.count - 1].details.count)
    }
    return entries
  }
}
