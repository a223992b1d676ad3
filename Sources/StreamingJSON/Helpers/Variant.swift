/// One of the shapes that a polymorphic value may have.
public struct Variant<Value>: Sendable {
  let payloadType: any Any.Type
  let decode: @Sendable (any Decoder) throws -> Value

  /// The variant that decodes a payload and passes it to `make`, which is often an enum's case.
  public init<Payload: Decodable & Sendable>(_ make: @escaping @Sendable (Payload) -> Value) {
    payloadType = Payload.self
    decode = { make(try $0.decodeWhole(Payload.self)) }
  }
}

/// Why none of the variants fitted: the underlying error of what `decodeFirst(of:)` throws.
public struct VariantMismatch: Error {
  /// Each variant's own error, in the order in which they were tried.
  public let errors: [any Error]
  let site: JSONLocation?
}

extension VariantMismatch: LocatedError {}

extension Decoder {
  /// Decodes the first variant that fits, for data that has no ``Discriminator``.
  ///
  ///     self = try decoder.decodeFirst(of: [Variant(Credit.person), Variant(Credit.name)])
  ///
  /// Put the most demanding variant first: a broken one is taken for a later one that fits.
  ///
  /// - Throws: `DecodingError.dataCorrupted`, with a ``VariantMismatch`` as its underlying error.
  public func decodeFirst<Value>(of variants: [Variant<Value>]) throws -> Value {
    var errors: [any Error] = []
    for variant in variants {
      do { return try variant.decode(self) } catch { errors.append(error) }
    }
    let reasons = zip(variants, errors).map { variant, error in
      let reason = (error as? DecodingError)?.context?.debugDescription ?? "\(error)"
      // Nested variants quote one another, which would double the text at each level.
      return "\n  as \(variant.payloadType): \(reason.prefix(400))"
    }
    let location = (self as? ValueDecoder)?.location
    throw corruption(
      (location.map { "\($0): " } ?? "") + "no variant fits" + reasons.joined(),
      cause: VariantMismatch(errors: errors, site: location))
  }
}
