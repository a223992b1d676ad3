import CharacterGraph
import CharacterGraphFormats
import CharacterGraphSupport

extension Option {
  fileprivate static let records = Option(
    name: "records", value: "PATH", help: "Where the records are; . is the top")
  fileprivate static let id = Option(name: "id", value: "PATH", help: "Where a character's id is")
  fileprivate static let name = Option(
    name: "name", value: "PATH[,PATH]", help: "Where its name is; parts are joined by a space")
  fileprivate static let avatar = Option(
    name: "avatar", value: "PATH", help: "Where its picture is")
  fileprivate static let studio = Option(
    name: "studio", value: "PATH", help: "Where its studios are")
  fileprivate static let relations = Option(
    name: "relation", value: "KEY[=KIND]", isRepeatable: true,
    help: "Also read this list as edges, now and later, to nodes of this kind; repeatable")
  fileprivate static let allRelations = Option(
    name: "all-relations", help: "Read every field of references as edges, and infer kinds")
  fileprivate static let recordKind = Option(
    name: "kind", value: "KIND", help: "What the records are (default: character)")
  fileprivate static let inputFormat = Option(
    name: "format", value: "FORMAT", kind: .choice(ImportFormat.allCases.map(\.rawValue)),
    help: "json or csv (default: by the extension, or the first bytes)")
  fileprivate static let source = Option(name: "source", value: "KEY", help: "Where an edge starts")
  fileprivate static let target = Option(name: "target", value: "KEY", help: "Where an edge ends")
  fileprivate static let relationFrom = Option(
    name: "relation-from", value: "KEY", help: "Where each edge names its relation")
  fileprivate static let sum = Option(
    name: "sum", value: "KEY", help: "Add this number up over an edge's repeats")
  fileprivate static let oneWay = Option(name: "directed", help: "Links and edge rows run one way")
  fileprivate static let mirrored = Option(
    name: "undirected", help: "Links and edge rows run both ways")
  fileprivate static let ends = Option(
    name: "ends", value: "WHAT", kind: .choice(LinkEnds.allCases.map(\.rawValue)),
    help: "What a link's ends are: id or index")
  fileprivate static let split = Option(
    name: "split", value: "CHARACTER", help: "What parts a list in a table's cell")
  fileprivate static let encoding = Option(
    name: "encoding", value: "NAME",
    help: "The text's encoding, such as windows-1252 (default: Unicode)")
  fileprivate static let mapping = Option(
    name: "mapping", value: "FILE", kind: .file,
    help: "Read by the mapping that --json printed, and guess nothing")
  fileprivate static let verbose = Option(
    name: "verbose", help: "List every merge, conflict and removal")
  fileprivate static let numbered = Option(
    name: "numbered", value: "NAME=PREFIX[,PREFIX]", isRepeatable: true,
    help: "Read keys PREFIX1, PREFIX2... as the relation NAME")
  fileprivate static let prefix = Option(
    name: "prefix", value: "TEXT", help: "Put this before every id, to keep data sets apart")
  fileprivate static let sourceName = Option(
    name: "as", value: "NAME", help: "Name the source, to refresh it or drop it later")
  fileprivate static let append = Option(name: "append", help: "Add to lists; never replace them")
  fileprivate static let sync = Option(
    name: "sync", help: "Take back what this source said before and does not say now")
  fileprivate static let strict = Option(name: "strict", help: "Fail on two names under one id")
  fileprivate static let skipInvalid = Option(
    name: "skip-invalid", help: "Skip and report unusable elements")
  fileprivate static let force = Option(
    name: "force", help: "Go ahead when it looks like a mistake")
  fileprivate static let dryRun = Option(name: "dry-run", help: "Print the report; change nothing")
}

extension ImportOptions {
  static let flags: [Option] = [
    .records, .id, .name, .avatar, .studio, .relations, .allRelations, .numbered, .recordKind,
    .prefix,
    .inputFormat, .source, .target, .relationFrom, .sum, .oneWay, .mirrored, .ends, .split,
    .encoding, .mapping,
    .sourceName, .append, .sync, .strict, .skipInvalid, .force, .dryRun, .verbose,
  ]

  init(_ call: Call) throws {
    try call.requireAtMostOne(of: .oneWay, .mirrored)
    func parts(_ text: some StringProtocol) -> [String] {
      text.split(separator: ",", omittingEmptySubsequences: false).map { String($0).trimmed }
    }
    let numbered = call.texts(.numbered).map { text in
      let halves = text.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
      return NumberedKeys(relation: String(halves[0]), prefixes: halves.dropFirst().flatMap(parts))
    }
    self.init(
      records: call.text(.records), id: call.text(.id), name: call.text(.name).map(parts) ?? [],
      avatar: call.text(.avatar), studio: call.text(.studio), relations: call.texts(.relations),
      numberedKeys: numbered, prefix: call.text(.prefix) ?? "", append: call.has(.append),
      sync: call.has(.sync), strict: call.has(.strict), skipInvalid: call.has(.skipInvalid),
      force: call.has(.force), dryRun: call.has(.dryRun), allRelations: call.has(.allRelations),
      kind: call.text(.recordKind).map { NodeKind($0) },
      format: call.text(.inputFormat).flatMap(ImportFormat.init(rawValue:)),
      source: call.text(.source), target: call.text(.target),
      relationFrom: call.text(.relationFrom), sum: call.text(.sum),
      directed: call.has(.oneWay) ? true : call.has(.mirrored) ? false : nil,
      ends: call.text(.ends).flatMap(LinkEnds.init(rawValue:)), split: call.text(.split),
      encoding: call.text(.encoding), mapping: try call.text(.mapping).map(MappingFile.read) ?? [],
      sourceName: call.text(.sourceName), listsEverything: call.has(.verbose))
    graphFormats += GraphFormat.xml
    do {
      try validate()
    } catch let error as GraphError {
      throw UsageError(message: error.problem.forCommand)
    }
  }
}
