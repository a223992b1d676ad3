import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A file or a descriptor to stream from.
public struct JSONSource: Sendable {
  /// A source could not be opened or read.
  public struct ReadError: Error, Hashable, CustomStringConvertible {
    /// The path, the URL or the descriptor.
    public let source: String
    /// The system's error number (`errno`); nil for a URL that is not a file's.
    public let code: Int32?

    /// The file and the reason, in words.
    public var description: String {
      "cannot read \(source): \(code.map { SystemError(code: $0).description } ?? "not a file URL")"
    }
  }

  enum Place {
    case path(String)
    case descriptor(Int32)
    case remote(URL)
  }

  let place: Place

  /// A file, which the stream opens and closes.
  public static func file(atPath path: String) -> JSONSource { JSONSource(place: .path(path)) }

  /// A file, which the stream opens and closes. Any other kind of URL is an error.
  public static func file(_ url: URL) -> JSONSource {
    JSONSource(place: url.isFileURL ? .path(url.path) : .remote(url))
  }

  /// An open file, pipe or socket, read from where it stands. The caller closes it afterwards.
  public static func descriptor(_ descriptor: Int32) -> JSONSource {
    JSONSource(place: .descriptor(descriptor))
  }
}
