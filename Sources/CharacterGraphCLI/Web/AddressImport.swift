import CharacterGraph
import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The part of a call to `import` that is about an address. No message here quotes an argument,
/// since any of them may be a secret.
struct AddressImport: Sendable {
  static let options: [Option] = [
    .follow, .steps, .header, .maxPages, .pageParameter, .maxRequests,
  ]

  private let url: URL
  private let fetching: FetchOptions
  private let transport: CurlTransport

  /// Nil if the call imports files.
  init?(_ call: Call, _ console: Console) throws {
    guard let text = call.operands.first(where: Self.isAddress) else {
      guard let option = Self.options.first(where: call.has) else { return nil }
      throw UsageError(
        message: "\(option.flag) is for an address, which starts with http:// or https://",
        advice: call.has(.follow)
          ? "To make edges of a file's references, add --all-relations." : nil)
    }
    guard call.operands.count == 1 else {
      throw UsageError(
        message: "an address is imported alone, but there are other arguments",
        advice: "Import them one after another. If they are part of a header, put it in quotes.")
    }
    guard let url = URL(string: text.escapedAsLink),
      ["http", "https"].contains(url.scheme?.lowercased())
    else {
      throw UsageError(message: "that is not a valid http or https address")
    }
    guard call.has(.follow) || !call.has(.steps) else {
      throw UsageError(message: "\(Option.steps.flag) needs \(Option.follow.flag)")
    }
    var fetching = FetchOptions(
      headers: try Self.headers(call.texts(.header)), follow: call.has(.follow),
      depth: call.number(.steps) ?? 1, maxPages: call.number(.maxPages),
      pageParameter: call.text(.pageParameter))
    fetching.maxRequests = call.number(.maxRequests) ?? fetching.maxRequests
    do {
      try fetching.validate()
    } catch let error as GraphError {
      throw UsageError(message: error.problem.forCommand)
    }
    self.url = url
    self.fetching = fetching
    transport = try CurlTransport(environment: console.environment)
  }

  func download(
    for store: CharacterStore, options: ImportOptions,
    progress: @escaping CharacterStore.ProgressHandler
  ) async throws -> ImportJob {
    try await store.fetch(
      url, options: options, fetching: fetching, transport: transport, progress: progress
    ).job
  }

  static func isAddress(_ operand: String) -> Bool {
    let rest = operand.utf8.drop(while: \.isASCIILetter)
    return rest.starts(with: "://".utf8) && FileStatus(path: operand) == nil
  }

  private static func headers(_ arguments: [String]) throws -> [String: String] {
    let lines = try arguments.flatMap {
      $0.hasPrefix("@") ? try Self.lines(in: $0.dropFirst()) : [$0]
    }
    var headers: [String: String] = [:]
    for line in lines {
      guard let colon = line.firstIndex(of: ":") else {
        throw UsageError(message: "a header is written 'Name: value'")
      }
      let name = String(line[..<colon]).trimmed
      let key = headers.keys.first { $0.lowercased() == name.lowercased() } ?? name
      let value = String(line[colon...].dropFirst()).trimmed
      headers[key] = headers[key].map { "\($0), \(value)" } ?? value
    }
    return headers
  }

  /// It may be a pipe, as in `@<(pass show api)`.
  private static func lines(in path: Substring) throws -> [String] {
    var buffer = [UInt8](repeating: 0, count: 64 << 10)
    var size = 0
    do {
      let file = try FileDescriptor.forReading(String(path))
      defer { file.closeFile() }
      while size < buffer.count {
        let count = try buffer[size...].withUnsafeMutableBytes { try file.readBytes(into: $0) }
        if count == 0 { break }
        size += count
      }
    } catch {
      throw GraphError(
        .inputOutput, "cannot read the headers in \(path): \(String(describing: error))")
    }
    guard size < buffer.count else {
      throw UsageError(message: "\(path) is too large to be headers")
    }
    return String(decoding: buffer[..<size], as: UTF8.self).trimmingPrefix("\u{FEFF}")
      .split(whereSeparator: \.isNewline).map { String($0).trimmed }.filter { !$0.isEmpty }
  }
}

extension Option {
  fileprivate static let follow = Option(
    name: "follow", help: "Also fetch what an address's records refer to")
  fileprivate static let steps = Option(
    name: "depth", value: "N", kind: .number(minimum: 0),
    help: "How many steps out --follow goes (default: 1)")
  static let header = Option(
    name: "header", value: "HEADER", isRepeatable: true,
    help: "Send 'Name: value', or the lines of @FILE; repeatable")
  fileprivate static let maxPages = Option(
    name: "max-pages", value: "N", kind: .number(minimum: 1), help: "Stop after this many pages")
  fileprivate static let pageParameter = Option(
    name: "page-param", value: "NAME", help: "The query parameter that selects a page")
  fileprivate static let maxRequests = Option(
    name: "max-requests", value: "N", kind: .number(minimum: 1),
    help: "Fail rather than make more requests (default: 10000)")
}
