import CharacterGraphSupport

/// UTF-16 or UTF-32, in either byte order: the encodings that become UTF-8 before scanning.
struct UnicodeEncoding {
  private let unitSize: Int
  private let isBigEndian: Bool

  static var byteOrderMark: Bytes { Bytes("\u{FEFF}") }

  /// Tells the encoding from the first four bytes: by their byte-order mark or, since JSON starts
  /// in ASCII, by where their zeros are. Nil is UTF-8.
  init?(detectedIn head: Bytes) {
    guard head.count >= 2 else { return nil }
    let third = head.count >= 4 ? head[2] : 1
    let fourth = head.count >= 4 ? head[3] : 1
    switch (head[0], head[1], third, fourth) {
    case (0, 0, 0xFE, 0xFF), (0, 0, 0, 1...): (unitSize, isBigEndian) = (4, true)
    case (0xFF, 0xFE, 0, 0), (1..<0x80, 0, 0, 0): (unitSize, isBigEndian) = (4, false)
    case (0xFE, 0xFF, _, _), (0, 1..<0x80, _, _): (unitSize, isBigEndian) = (2, true)
    case (0xFF, 0xFE, _, _), (1..<0x80, 0, _, _): (unitSize, isBigEndian) = (2, false)
    default: return nil
    }
  }

  /// A copy of a whole input as UTF-8 with no byte-order mark, with room for the scanner's padding.
  static func utf8(from input: Bytes) -> FlatArray<UInt8> {
    var output = FlatArray<UInt8>(capacity: input.count + Scanner.padding)
    if let encoding = UnicodeEncoding(detectedIn: input) {
      _ = encoding.transcode(input, isFinal: true, onto: &output)
    } else {
      output.append(input)
    }
    if output.bytes.starts(with: byteOrderMark) { output.removeFirst(byteOrderMark.count) }
    return output
  }

  /// Appends the whole scalars in `input` as UTF-8, and returns how many bytes they took.
  ///
  /// What is not a scalar becomes the byte 0xFF, which the scanner then reports with its place.
  func transcode(_ input: Bytes, isFinal: Bool, onto output: inout FlatArray<UInt8>) -> Int {
    var size = input.count - input.count % unitSize
    // The first half of a surrogate pair waits for its second.
    if unitSize == 2, size > 0, UTF16.isLeadSurrogate(unit(in: input, at: size - 2)) { size -= 2 }
    if unitSize == 2 {
      append(input.part(0..<size), in: UTF16(), onto: &output)
    } else {
      append(input.part(0..<size), in: UTF32(), onto: &output)
    }
    guard isFinal, size < input.count else { return size }
    output.append(0xFF)
    return input.count
  }

  private func append<Codec: UnicodeCodec>(
    _ input: Bytes, in codec: consuming Codec, onto output: inout FlatArray<UInt8>
  ) {
    var units = stride(from: 0, to: input.count, by: unitSize).lazy
      .map { unit(in: input, at: $0) as Codec.CodeUnit }.makeIterator()
    while true {
      switch codec.decode(&units) {
      case .scalarValue(let scalar): UTF8.encode(scalar) { output.append($0) }
      case .error: output.append(0xFF)
      case .emptyInput: return
      }
    }
  }

  private func unit<Unit: FixedWidthInteger>(in input: Bytes, at offset: Int) -> Unit {
    let bytes = input.part(offset..<offset + unitSize)
    return
      (isBigEndian
      ? bytes.reduce(0) { $0 << 8 | Unit($1) } : bytes.reversed().reduce(0) { $0 << 8 | Unit($1) })
  }
}
