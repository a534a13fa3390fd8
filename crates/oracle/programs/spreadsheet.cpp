// Coroutines, variants and ranges: a formula language with a lazy lexer and a visitor for each job.
#include <algorithm>
#include <charconv>
#include <coroutine>
#include <functional>
#include <iomanip>
#include <iostream>
#include <memory>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>
#include <sstream>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

template <class T> class Generator {
public:
  struct promise_type {
    std::optional<T> current;
    std::exception_ptr failure;
    Generator get_return_object() { return Generator(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(T value) {
      current = std::move(value);
      return {};
    }
    void return_void() { current.reset(); }
    void unhandled_exception() { failure = std::current_exception(); }
  };
  Generator(Generator &&other) noexcept : handle(std::exchange(other.handle, {})) {}
  ~Generator() {
    if (handle)
      handle.destroy();
  }
  std::optional<T> next() {
    if (!handle.done())
      handle.resume();
    if (handle.promise().failure)
      std::rethrow_exception(handle.promise().failure);
    return handle.promise().current;
  }

private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Generator(Handle handle) : handle(handle) {}
  Handle handle;
};

template <class... Cases> struct Overload : Cases... {
  using Cases::operator()...;
};

using Token = std::variant<double, std::string, char>;

static Generator<Token> lex(std::string text) {
  for (size_t at = 0; at < text.size();) {
    if (std::isspace(text[at])) {
      ++at;
    } else if (std::isdigit(text[at])) {
      double number = 0;
      at = std::from_chars(&text[at], text.data() + text.size(), number).ptr - text.data();
      co_yield number;
    } else if (std::isalpha(text[at])) {
      std::string name;
      while (std::isalnum(text[at]))
        name += text[at++];
      co_yield name;
    } else {
      co_yield text[at++];
    }
  }
}

struct Formula;
struct Binary {
  char op;
  std::shared_ptr<Formula> left, right;
};
struct Call {
  std::string function;
  std::vector<std::shared_ptr<Formula>> arguments;
};
struct Formula {
  std::variant<double, std::string, Binary, Call> node;
};

class Parser {
public:
  explicit Parser(std::string text) : tokens(lex(std::move(text))), ahead(tokens.next()) {}
  std::shared_ptr<Formula> sum() { return chain("+-", [&] { return chain("*/", [&] { return atom(); }); }); }

private:
  char take(std::string_view among) {
    const char *mark = ahead ? std::get_if<char>(&*ahead) : nullptr;
    if (!mark || among.find(*mark) == among.npos)
      return 0;
    return std::get<char>(*std::exchange(ahead, tokens.next()));
  }
  std::shared_ptr<Formula> chain(std::string_view ops, const std::function<std::shared_ptr<Formula>()> &operand) {
    auto left = operand();
    while (char op = take(ops))
      left = std::make_shared<Formula>(Binary{op, left, operand()});
    return left;
  }
  std::shared_ptr<Formula> atom() {
    auto number = [](double value) { return Formula{value}; };
    auto mark = [](char c) -> Formula { throw std::runtime_error(std::string("unexpected ") + c); };
    auto name = [&](const std::string &word) {
      if (!take("("))
        return Formula{word};
      Call call{word, {}};
      do
        call.arguments.push_back(sum());
      while (take(",)") == ',');
      return Formula{std::move(call)};
    };
    Token token = std::exchange(ahead, tokens.next()).value();
    return std::make_shared<Formula>(std::visit(Overload{number, mark, name}, token));
  }
  Generator<Token> tokens;
  std::optional<Token> ahead;
};

static Generator<std::string> references(const Formula &formula) {
  std::vector<std::shared_ptr<Formula>> children;
  if (auto *cell = std::get_if<std::string>(&formula.node))
    co_yield *cell;
  else if (auto *binary = std::get_if<Binary>(&formula.node))
    children = {binary->left, binary->right};
  else if (auto *call = std::get_if<Call>(&formula.node))
    children = call->arguments;
  for (auto &child : children)
    for (auto inner = references(*child); auto cell = inner.next();)
      co_yield *cell;
}

static double evaluate(const Formula &formula, const std::unordered_map<std::string, double> &cells) {
  auto value = [&](const std::shared_ptr<Formula> &child) { return evaluate(*child, cells); };
  auto binary = [&](const Binary &node) {
    double left = value(node.left), right = value(node.right);
    return node.op == '+' ? left + right : node.op == '-' ? left - right : node.op == '*' ? left * right : left / right;
  };
  auto call = [&](const Call &node) {
    auto view = node.arguments | std::views::transform(value);
    std::vector<double> values(view.begin(), view.end());
    std::ranges::sort(values);
    if (node.function == "median")
      return values[values.size() / 2];
    return std::accumulate(values.begin(), values.end(), 0.0);
  };
  auto cell = [&](const std::string &name) { return cells.at(name); };
  return std::visit(Overload{[](double number) { return number; }, cell, binary, call}, formula.node);
}

int main() {
  std::unordered_map<std::string, double> cells;
  for (std::string name, text; std::cin >> name && std::getline(std::cin, text);) {
    try {
      auto formula = Parser(text).sum();
      std::set<std::string> inputs;
      for (auto all = references(*formula); auto cell = all.next();)
        inputs.insert(*cell);
      std::ostringstream line;
      line << std::setw(8) << name << std::fixed << ' ' << (cells[name] = evaluate(*formula, cells));
      for (auto &input : inputs | std::views::reverse | std::views::take(4))
        line << ' ' << std::quoted(input);
      std::cout << line.str() << '\n';
    } catch (const std::exception &error) {
      std::cerr << name << ": " << error.what() << '\n';
    }
  }
}
