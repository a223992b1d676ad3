import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Why a store could not do what it was asked. Nothing has changed when one is thrown.
public struct GraphError: Error, Sendable, Hashable {
  /// The kind of failure. Later versions may add more.
  public struct Code: Sendable, Hashable, CustomStringConvertible {
    public let description: String

    /// The input is not JSON, is past a limit, or holds an element that is no character.
    public static let invalidInput = Code(description: "invalidInput")
    /// The input is JSON, but it is not clear where its records are.
    public static let unclearShape = Code(description: "unclearShape")
    /// The import would scramble or delete data, or is strict and found a conflict.
    public static let refused = Code(description: "refused")
    /// An option or an argument makes no sense.
    public static let invalidArgument = Code(description: "invalidArgument")
    /// No such character, studio, relation or database.
    public static let notFound = Code(description: "notFound")
    /// Several characters have the name; see `candidates`.
    public static let ambiguousName = Code(description: "ambiguousName")
    /// The file is not a CharacterGraph database, or is from a newer version.
    public static let incompatibleDatabase = Code(description: "incompatibleDatabase")
    /// The file is one of ours, but cannot be read as it was written.
    public static let damagedDatabase = Code(description: "damagedDatabase")
    /// Another writer held the database for the whole of the timeout.
    public static let busy = Code(description: "busy")
    /// A file could not be read or written.
    public static let inputOutput = Code(description: "inputOutput")
    /// An address could not be fetched, or its pages lead nowhere.
    public static let download = Code(description: "download")
  }

  /// The kind of failure, for a program to act on.
  public let code: Code
  package let problem: Phrase
  package let remedy: Phrase?
  /// Where in the input, if that is where the fault is.
  public let place: SourcePlace?
  /// The characters that may have been meant by a name that is shared or unknown.
  public let candidates: [GraphCharacter]
  /// The HTTP status of a download that failed, if the server answered.
  public let status: Int?

  /// Makes one by hand, for a preview or a mock.
  public init(code: Code, message: String, advice: String? = nil, status: Int? = nil) {
    self.init(code, "\(message)", advice: advice.map { "\($0)" }, status: status)
  }

  package init(
    _ code: Code, _ problem: Phrase, advice remedy: Phrase? = nil, at place: SourcePlace? = nil,
    candidates: [GraphCharacter] = [], status: Int? = nil
  ) {
    self.code = code
    self.problem = problem
    self.remedy = remedy
    self.place = place
    self.candidates = candidates
    self.status = status
  }

  /// What went wrong. It may quote the input, control characters and all.
  public var message: String { problem.description }
  /// What to do about it. It spells options as Swift does.
  public var advice: String? { remedy?.description }

  init(cannot action: String, _ path: String, because error: SystemError) {
    self.init(.inputOutput, "cannot \(action) \(path): \(error)")
  }

  /// `.notFound`, with the name that may have been meant.
  init(_ lack: String, _ name: String, among known: [String]) {
    self.init(
      .notFound, "\(lack) \(Wording.quoted(name))",
      advice: Spelling.nearest(to: name, among: known).first.map { "Did you mean \($0)?" }
        ?? (known.isEmpty ? nil : "The store has \(Wording.list(known))."))
  }

  /// Throws `.invalidArgument` unless the condition holds.
  static func require(_ condition: Bool, _ problem: Phrase) throws {
    if !condition { throw GraphError(.invalidArgument, problem) }
  }

  static func damaged(_ detail: String) -> GraphError {
    GraphError(
      .damagedDatabase, "the database is damaged: \(detail)",
      advice: "Restore it from a copy, or import its sources into a new file.")
  }

  static var damagedAttributes: GraphError { damaged("stored attributes are not a JSON object") }
  static var damagedKey: GraphError { damaged("a key is out of range") }
  static var missingEnd: GraphError { damaged("a row refers to a character that is not there") }

  /// The place and the message.
  var headline: String { place.map { "\($0): \(message)" } ?? message }
}

extension GraphError: CustomStringConvertible, LocalizedError {
  public var description: String { advice.map { "\(headline)\n\($0)" } ?? headline }
  public var errorDescription: String? { headline }
  public var recoverySuggestion: String? { advice }
}

/// A place in one of an import's inputs.
public struct SourcePlace: Sendable, Hashable, Codable, CustomStringConvertible {
  /// The input's name.
  public let file: String
  /// Counted from 1.
  public let line: Int
  /// Counted from 1, in Unicode scalars.
  public let column: Int
  /// The JSON path, such as `results[1].friends[0].id`, where it is known.
  public let path: String?

  init(file: String, _ location: JSONLocation) {
    self.init(file: file, line: location.line, column: location.column, path: location.path)
  }

  /// Makes one by hand, for a preview or a mock.
  public init(file: String, line: Int, column: Int, path: String = "") {
    self.file = file
    self.line = line
    self.column = column
    self.path = path.isEmpty ? nil : Wording.clipped(path, to: 400)
  }

  public var description: String { "\(file):\(line):\(column)" }
}
