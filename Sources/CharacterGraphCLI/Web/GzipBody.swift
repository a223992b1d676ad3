import CharacterGraph

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Unpacks a response as it comes, if it is gzip. libcurl could, but takes a stream that is cut
/// off for a whole one.
final class GzipBody {
  private let output: (Data) throws -> Void
  /// The first bytes, until they are enough to tell.
  private var head: [UInt8]? = []
  private var inflater: Inflater?
  private lazy var buffer = [UInt8](repeating: 0, count: 64 << 10)

  init(to output: @escaping (Data) throws -> Void) { self.output = output }

  func take(_ data: Data) throws {
    var input = ((head ?? []) + data)[...]
    if head != nil {
      head = input.count < Inflater.signature.count ? Array(input) : nil
      if head != nil { return }
      if input.starts(with: Inflater.signature) { inflater = try Inflater() }
    }
    guard let inflater else { return try output(Data(input)) }
    var count: Int
    repeat {
      count = try buffer.withUnsafeMutableBytes { try inflater.unpack(&input, into: $0) }
      // Even nothing is handed on, so that an endless response meets the limit on its time.
      try output(Data(buffer[..<count]))
    } while count > 0
  }

  func finish() throws {
    if let head { try output(Data(head)) }
    try inflater?.finish()
  }
}
