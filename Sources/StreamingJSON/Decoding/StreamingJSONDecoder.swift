import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Decodes any `Decodable` from JSON, in place of Foundation's `JSONDecoder`.
///
///     let decoder = StreamingJSONDecoder()
///     decoder.keyDecodingStrategy = .convertFromSnakeCase
///     let cartoons = try decoder.decode([Cartoon].self, from: data, at: "results")
///
/// The whole input is validated, read or not, and each `DecodingError` says where it arose.
/// Threads may share a decoder: a call keeps the settings that it started with.
public final class StreamingJSONDecoder: Sendable {
  private let settings = Monitor(DecodingOptions())

  /// A decoder with relaxed syntax and the default strategies of `JSONDecoder`.
  public init() {}

  var options: DecodingOptions { settings.withLock { $0 } }

  /// How closely the input has to follow the standard. The default is `.relaxed`.
  public var syntax: JSONSyntax {
    get { options.syntax }
    set { settings.withLock { $0.syntax = newValue } }
  }

  /// How the input's keys become coding keys. The keys of a dictionary are left as they are.
  public var keyDecodingStrategy: JSONDecoder.KeyDecodingStrategy {
    get { options.keys }
    set { settings.withLock { $0.keys = newValue } }
  }

  /// How a `Date` is read.
  public var dateDecodingStrategy: JSONDecoder.DateDecodingStrategy {
    get { options.dates }
    set { settings.withLock { $0.dates = newValue } }
  }

  /// How `Data` is read.
  public var dataDecodingStrategy: JSONDecoder.DataDecodingStrategy {
    get { options.data }
    set { settings.withLock { $0.data = newValue } }
  }

  /// Which strings, if any, stand for the infinities and for NaN.
  public var nonConformingFloatDecodingStrategy: JSONDecoder.NonConformingFloatDecodingStrategy {
    get { options.floats }
    set { settings.withLock { $0.floats = newValue } }
  }

  /// Values that every `init(from:)` can read from its decoder.
  public var userInfo: [CodingUserInfoKey: any Sendable] {
    get { options.userInfo }
    set { settings.withLock { $0.userInfo = newValue } }
  }

  /// Decodes the one value that `data` holds, in UTF-8, UTF-16 or UTF-32.
  ///
  /// - Throws: `DecodingError`, or what the type's `init(from:)` throws. Input that is not JSON
  ///   is `dataCorrupted`, with a ``JSONSyntaxError`` as its underlying error.
  public func decode<Value: Decodable>(_ type: Value.Type, from data: Data) throws -> Value {
    try root(of: data).decode(type)
  }

  /// Decodes the value at `path`, with no type for the objects around it.
  ///
  /// - Throws: As ``decode(_:from:)`` does. A key that is not there is `keyNotFound`.
  public func decode<Value: Decodable>(
    _ type: Value.Type, from data: Data, at path: JSONKeyPath
  ) throws -> Value {
    try path.keys.reduce(root(of: data)) { try $0.child(spelled: $1) }.decode(type)
  }

  /// Decodes a type that needs a configuration, such as a ``Page`` with the key of its items.
  public func decode<Value: DecodableWithConfiguration>(
    _ type: Value.Type, from data: Data, configuration: Value.DecodingConfiguration
  ) throws -> Value {
    let root = try root(of: data)
    do {
      return try Value(from: root, configuration: configuration)
    } catch let error as DecodingError {
      throw root.placing(error)
    }
  }

  /// Decodes a type with the configuration that `provider` supplies.
  public func decode<Value: DecodableWithConfiguration, Provider: DecodingConfigurationProviding>(
    _ type: Value.Type, from data: Data, configuration provider: Provider.Type
  ) throws -> Value where Value.DecodingConfiguration == Provider.DecodingConfiguration {
    try decode(type, from: data, configuration: provider.decodingConfiguration)
  }

  private func root(of data: Data) throws -> ValueDecoder {
    let options = options
    do {
      let document = try data.withUnsafeBytes {
        try JSONDocument.parse(
          Bytes($0.assumingMemoryBound(to: UInt8.self)), syntax: options.syntax)
      }
      return ValueDecoder(document.first, in: DecodingContext(document, options: options))
    } catch let error as JSONSyntaxError {
      throw DecodingError(error)
    }
  }
}

#if canImport(Combine)
  import Combine

  extension StreamingJSONDecoder: TopLevelDecoder {
    /// What Combine's `decode(type:decoder:)` gives it.
    public typealias Input = Data
  }
#endif
