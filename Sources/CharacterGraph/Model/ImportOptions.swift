import CharacterGraphFormats
import CharacterGraphSupport

/// How an import finds the graph in its input, and what it may do to the store.
///
/// A path is dotted, like `data.people`. It steps through arrays, and its keys match whatever
/// their case, spaces, `_` and `-`. What is left nil is guessed, and the report says how.
public struct ImportOptions: Sendable, Hashable {
  /// Keys such as `strIngredient1`, `strMeasure1`, `strIngredient2`… that make up one list.
  public struct NumberedKeys: Sendable, Hashable, Codable {
    /// The name of the relation.
    public var relation: String
    /// The first names the edges' targets; the others give the edges' attributes.
    public var prefixes: [String]

    /// The keys that start with these prefixes, as the relation of this name.
    public init(relation: String, prefixes: [String]) {
      self.relation = relation
      self.prefixes = prefixes
    }
  }

  /// The path of the records, or several with commas between them. `.` is the top.
  public var records: String?
  /// The path of a character's id, or `SCOPE,PATH` if ids start again for each value of a key.
  public var id: String?
  /// The paths of the parts of a character's name, which are joined by spaces.
  public var name: [String]
  /// The path of a character's picture.
  public var avatar: String?
  /// The path of a character's studio or studios.
  public var studio: String?
  /// The paths of lists to read as relations, besides those that the store knows. `PATH=KIND` also
  /// gives the kind of the targets. For edge rows, it is the name of their relation.
  public var relations: [String]
  /// Numbered keys to read as relations.
  public var numberedKeys: [NumberedKeys]
  /// Text to put before every id, which keeps data sets apart.
  public var prefix: String
  /// The source that the import speaks for. Nil is one for the address, or else `files`.
  public var sourceName: String?
  /// Lists only add, and never replace.
  public var append: Bool
  /// Takes back what the source said before, and the input does not say.
  public var sync: Bool
  /// Fails on two names under one id.
  public var strict: Bool
  /// Skips and reports unusable elements instead of failing.
  public var skipInvalid: Bool
  /// Goes ahead when the import looks like a mistake.
  public var force: Bool
  /// Reports what would change, and changes nothing.
  public var dryRun: Bool

  /// Makes a relation of every field that holds references, and infers the kinds of nodes.
  public var allRelations: Bool
  /// The kind of the records. Nil is that of their collection if it has one, and else `character`.
  public var kind: NodeKind?
  /// Nil goes by each input's file extension, or else by its first bytes.
  public var format: ImportFormat?
  /// The key of the end that an edge starts at.
  public var source: String?
  /// The key of an edge's other end.
  public var target: String?
  /// The key that names each edge's relation.
  public var relationFrom: String?
  /// The key of a number to add up over an edge's repeats.
  public var sum: String?
  /// Whether links and edge rows run one way. Nil goes by the input.
  public var directed: Bool?
  /// What the ends of a graph's links are. Nil goes by the input.
  public var ends: LinkEnds?
  /// What parts the items of a list in one cell of a table.
  public var split: String?
  /// The encoding of the text, as iconv calls it, such as `windows-1252`. Nil is Unicode.
  public var encoding: String?
  /// How each input is read, or one mapping for all. If it is empty, the mappings are guessed.
  public var mapping: [Mapping]
  /// The formats of graph tools that are read. The command adds those in XML.
  package var graphFormats = GraphFormat.builtIn
  /// Has the report list every merge, conflict and removal, and not only the first few.
  public var listsEverything: Bool

  /// How much is read, and walked, at a time. No result depends on these.
  var chunkSize = 256 << 10
  var batchSize = 64 << 10
  /// An input of up to this many bytes is profiled whole.
  var profileSize = 8 << 20

  /// Options in which all that is left out is guessed.
  public init(
    records: String? = nil, id: String? = nil, name: [String] = [], avatar: String? = nil,
    studio: String? = nil, relations: [String] = [], numberedKeys: [NumberedKeys] = [],
    prefix: String = "", append: Bool = false, sync: Bool = false, strict: Bool = false,
    skipInvalid: Bool = false, force: Bool = false, dryRun: Bool = false,
    allRelations: Bool = false, kind: NodeKind? = nil,
    format: ImportFormat? = nil, source: String? = nil, target: String? = nil,
    relationFrom: String? = nil, sum: String? = nil,
    directed: Bool? = nil, ends: LinkEnds? = nil, split: String? = nil, encoding: String? = nil,
    mapping: [Mapping] = [],
    sourceName: String? = nil, listsEverything: Bool = false
  ) {
    (self.records, self.id, self.name) = (records, id, name)
    (self.avatar, self.studio, self.prefix, self.kind) = (avatar, studio, prefix, kind)
    (self.relations, self.numberedKeys, self.allRelations) = (relations, numberedKeys, allRelations)
    (self.append, self.sync, self.strict, self.skipInvalid) = (append, sync, strict, skipInvalid)
    (self.force, self.dryRun, self.listsEverything) = (force, dryRun, listsEverything)
    (self.source, self.target, self.relationFrom, self.sum) = (source, target, relationFrom, sum)
    (self.directed, self.ends, self.split) = (directed, ends, split)
    (self.format, self.encoding) = (format, encoding)
    (self.mapping, self.sourceName) = (mapping, sourceName)
  }

  /// Throws if an option could not apply to any input.
  package func validate() throws {
    let require = GraphError.require
    let paths: [(Setting.Name, [String?])] = [
      (.records, records == "." ? [] : [records]), (.id, [id]), (.name, name),
      (.avatar, [avatar]), (.studio, [studio]),
      (.relations, relations.map { Relation.parts(of: $0).path }),
      (.source, [source]), (.target, [target]), (.relationFrom, [relationFrom]), (.sum, [sum]),
    ]
    for (setting, paths) in paths {
      try require(
        paths.allSatisfy { $0.map { !FieldPath($0).steps.isEmpty } ?? true },
        "\(setting) needs a key or a dotted path")
    }
    var pathsByName: [String: String] = [:]
    for relation in Relation.requested(by: relations) {
      let path = relation.path?.loose ?? ""
      try require(
        pathsByName.updateValue(path, forKey: relation.name.loose) ?? path == path,
        "two paths in \(.relations) would both be the relation \(Wording.clipped(relation.name)); "
          + "to join them, import twice, the second time with \(.append)")
    }
    for kind in [kind] + relations.map({ Relation.parts(of: $0).kind }) {
      try require(
        kind.map { !$0.name.isEmpty && !$0.name.contains(":") } ?? true,
        "the kind in \(.kind) or \(.relations) needs a name, with no colon in it")
    }
    try require(
      sourceName.map { !$0.trimmed.isEmpty && $0.trimmed.folded != "edits" } ?? true,
      "\(.sourceName) needs a name, other than \"edits\"")
    for mapping in mapping { try mapping.validate() }
    try require(split?.isEmpty != true, "\(.split) needs a character")
    try require(
      CharacterID(prefix + "1").integer == nil || prefix.isEmpty,
      "\(.prefix) cannot be a number, since its ids would be other ids; try \(prefix):")
    try require(
      numberedKeys.allSatisfy {
        !$0.prefixes.isEmpty && !($0.prefixes + [$0.relation]).contains(where: \.loose.isEmpty)
      }, "\(.numberedKeys) needs NAME=PREFIX[,PREFIX], such as ingredients=strIngredient,strMeasure"
    )
    try require(
      prefix.unicodeScalars.first?.properties.isWhitespace != true,
      "\(.prefix) cannot start with white space, which ids never do")
  }
}
