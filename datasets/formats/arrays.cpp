// Binary arrays: NumPy's files, raw values, and Ripser's float32 triangle.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "datasets/formats/readers.hpp"

namespace lowstar::formats {

namespace {

template <class T>
double load_as(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return static_cast<double>(value);
}

double load_half(const char* bytes) {
  const auto bits = static_cast<int>(load_as<std::uint16_t>(bytes));
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  double magnitude = std::ldexp(exponent == 0 ? 2 * fraction : 1024 + fraction, exponent - 25);
  if (exponent == 31) magnitude = fraction == 0 ? HUGE_VAL : std::nan("");
  return bits >= 0x8000 ? -magnitude : magnitude;
}

struct ElementType {
  std::string_view name;
  std::string_view code;  ///< NumPy's letter, and the size in bytes
  double (*load)(const char*);
  bool big_endian = false;
};

constexpr std::array<ElementType, 12> element_types = {{
    {"bool", "b1", load_as<std::uint8_t>},
    {"uint8", "u1", load_as<std::uint8_t>},
    {"int8", "i1", load_as<std::int8_t>},
    {"uint16", "u2", load_as<std::uint16_t>},
    {"int16", "i2", load_as<std::int16_t>},
    {"uint32", "u4", load_as<std::uint32_t>},
    {"int32", "i4", load_as<std::int32_t>},
    {"uint64", "u8", load_as<std::uint64_t>},
    {"int64", "i8", load_as<std::int64_t>},
    {"float16", "f2", load_half},
    {"float32", "f4", load_as<float>},
    {"float64", "f8", load_as<double>},
}};

/// Takes NumPy's names and its codes, such as `uint16` and `>u2`.
ElementType element_type(std::string_view dtype) {
  const bool big_endian = dtype.starts_with('>');
  if (dtype.find_first_of("<>|=") == 0) dtype.remove_prefix(1);
  std::string known;
  for (ElementType type : element_types) {
    type.big_endian = big_endian;
    if (dtype == type.name || dtype == type.code) return type;
    known += concat(known.empty() ? "" : ", ", type.name);
  }
  throw InputError("the dtype ", excerpt(dtype), " is none of ", known);
}

/// Stops early at the end of the file.
Buffer<double> read_elements(Input& input, const ElementType& type, std::int64_t most) {
  const std::size_t size = type.code[1] - '0';
  Buffer<double> values;
  while (std::ssize(values) < most) {
    const std::string_view block =
        input.peek(std::min<std::int64_t>(most - std::ssize(values), 1 << 13) * size);
    const std::size_t count = block.size() / size;
    if (count == 0) break;
    input.require_growth(values.size() + count, sizeof(double));
    for (std::size_t k = 0; k < count; ++k) {
      const char* element = block.data() + k * size;
      std::array<char, 8> swapped = {};
      if (type.big_endian) std::reverse_copy(element, element + size, swapped.begin());
      values.push_back(type.load(type.big_endian ? swapped.data() : element));
    }
    input.skip(count * size);
  }
  return values;
}

Array read_whole_array(Input& input, const std::vector<std::int64_t>& shape,
                       const ElementType& type) {
  const std::int64_t count = element_count(shape);
  Array array{shape, read_elements(input, type, count), type.code[0] == 'f'};
  const std::string expected = concat(shape_text(shape), " values of ", type.name);
  if (std::ssize(array.values) < count) {
    throw InputError("truncated: it holds ", array.values.size(), " of the ", expected);
  }
  input.expect_end(expected);
  const auto inexact = [](double value) { return std::abs(value) >= 0x1p53; };
  if (!array.floating && type.code[1] == '8' &&
      std::any_of(array.values.begin(), array.values.end(), inexact)) {
    input.remark("integers past 2^53 were rounded");
  }
  return array;
}

/// What follows a key in the Python dictionary of a header.
std::string_view npy_field(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  const std::size_t start = header.find_first_not_of(": ", colon);
  if (start == std::string_view::npos)
    throw InputError("corrupt: the header has no ", std::string(key));
  return header.substr(start);
}

std::vector<std::int64_t> npy_shape(std::string_view text) {
  std::vector<std::int64_t> shape;
  if (text.starts_with('(')) text.remove_prefix(1);
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(", L"), text.size()));
    if (text.starts_with(')')) return shape;
    const auto parsed =
        std::from_chars(text.data(), text.data() + text.size(), shape.emplace_back());
    if (parsed.ec != std::errc()) throw InputError("corrupt: the header's shape is unreadable");
    text.remove_prefix(parsed.ptr - text.data());
  }
}

void reorder_from_fortran(Array& array) {
  const std::size_t axes = array.shape.size();
  std::vector<std::int64_t> strides(axes, 1);
  for (std::size_t axis = axes; axis-- > 1;) strides[axis - 1] = strides[axis] * array.shape[axis];
  std::vector<std::int64_t> position(axes, 0);
  Buffer<double> reordered(array.values.size());
  std::int64_t target = 0;
  for (const double value : array.values) {
    reordered[target] = value;
    for (std::size_t axis = 0; axis < axes; ++axis) {
      target += strides[axis];
      if (++position[axis] < array.shape[axis]) break;
      target -= std::exchange(position[axis], 0) * strides[axis];
    }
  }
  array.values = std::move(reordered);
}

}  // namespace

ArrayHeader read_npy_header(Input& input) {
  const int version = static_cast<unsigned char>(input.take(8, "the header")[6]);
  if (version < 1 || version > 3)
    throw InputError("npy version ", version, " is none of 1, 2 and 3");
  const std::size_t length = version == 1 ? input.read<std::uint16_t>("the header")
                                          : input.read<std::uint32_t>("the header");
  const std::string header(input.take(length, "the header"), length);
  const std::string_view descr = npy_field(header, "descr");
  if (descr.starts_with('[')) throw InputError("a structured array; save a plain one");
  const std::string dtype(descr.substr(1, descr.find(descr.front(), 1) - 1));
  const std::string_view order = npy_field(header, "fortran_order");
  if (!order.starts_with("True") && !order.starts_with("False")) {
    throw InputError("corrupt: the header's fortran_order is unreadable");
  }
  return {npy_shape(npy_field(header, "shape")), dtype, order.starts_with("True")};
}

Array read_array_part(Input& input, const ArrayHeader& header, std::int64_t begin,
                      std::int64_t end) {
  const ElementType type = element_type(header.dtype);
  input.pass(begin * (type.code[1] - '0'));
  Array part{header.shape, read_elements(input, type, end - begin), type.code[0] == 'f', begin};
  const std::string expected = concat(shape_text(header.shape), " values of ", type.name);
  if (std::ssize(part.values) < end - begin)
    throw InputError("truncated: it lacks some of the ", expected);
  if (end == element_count(header.shape)) input.expect_end(expected);
  return part;
}

Array read_npy(Input& input) {
  const ArrayHeader header = read_npy_header(input);
  Array array = read_raw(input, header.shape, header.dtype);
  if (array.values.empty()) throw InputError("no values in the file");
  if (header.fortran_order) reorder_from_fortran(array);
  return array;
}

Array read_raw(Input& input, const std::vector<std::int64_t>& shape, std::string_view dtype) {
  return read_whole_array(input, shape, element_type(dtype));
}

DenseDistances read_ripser_binary(Input& input) {
  const std::string_view head = input.peek(1024);
  if (!head.empty() &&
      head.find_first_not_of("0123456789.,eE+- \t\r\n") == std::string_view::npos) {
    throw InputError("it is text, not float32; use --as lower-distance");
  }
  Buffer<double> values = read_elements(input, element_type("float32"), INT64_MAX);
  input.expect_end("the last whole float32");
  const std::int64_t count = std::ssize(values);
  return triangular_distances(input, Table::from_array(std::move(values), count), Triangle::lower);
}

}  // namespace lowstar::formats
