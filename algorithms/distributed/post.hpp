#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include "algorithms/distributed/team.hpp"

namespace lowstar {

/// Delivers any number of records in bounded memory. Ranks may send different numbers of them, but
/// until `close` they do nothing else that is collective.
class Post {
 public:
  using Record = std::span<const std::int64_t>;

  Post(Team& team, std::function<void(Record)> receive)
      : team_(team), receive_(std::move(receive)), outgoing_(team.size()) {}

  void send(int to, Record record) {
    if (to == team_.rank()) return receive_(record);
    outgoing_[to].push_back(std::ssize(record));
    outgoing_[to].insert(outgoing_[to].end(), record.begin(), record.end());
    waiting_ += record.size() + 1;
    if (waiting_ >= batch_words) deliver(true);
  }
  void send(int to, std::initializer_list<std::int64_t> record) {
    send(to, Record(record.begin(), record.size()));
  }

  /// Returns once every rank has sent all that it had.
  void close() {
    while (deliver(false)) {
    }
  }

 private:
  static constexpr std::size_t batch_words = 1 << 17;

  /// Tells whether any rank may have more.
  bool deliver(bool has_more) {
    for (auto& parcel : outgoing_) parcel.push_back(has_more ? 1 : 0);
    waiting_ = 0;
    for (const auto& parcel :
         team_.exchange(std::exchange(outgoing_, Mail<std::int64_t>(team_.size())))) {
      has_more = has_more || parcel.back() != 0;
      for (std::size_t at = 0; at + 1 < parcel.size(); at += parcel[at] + 1) {
        receive_(Record(parcel).subspan(at + 1, parcel[at]));
      }
    }
    return has_more;
  }

  Team& team_;
  std::function<void(Record)> receive_;
  Mail<std::int64_t> outgoing_;
  std::size_t waiting_ = 0;
};

/// Puts each question to the rank `whom(question)`, which calls `answer(question)`. Returns the
/// answers in the order of the questions.
template <class Question, class Whom, class Answerer>
auto ask(Team& team, const std::vector<Question>& questions, Whom whom, Answerer answer) {
  using Answer = std::invoke_result_t<Answerer, Question>;
  Mail<Question> asked(team.size());
  for (const Question& question : questions) {
    if (const int rank = whom(question); rank != team.rank()) asked[rank].push_back(question);
  }
  asked = team.exchange(std::move(asked));

  Mail<Answer> replies(team.size());
  for (int rank = 0; rank < team.size(); ++rank) {
    for (const Question& question : asked[rank]) replies[rank].push_back(answer(question));
  }
  replies = team.exchange(std::move(replies));

  std::vector<Answer> answers;
  answers.reserve(questions.size());
  std::vector<std::size_t> next(team.size());
  for (const Question& question : questions) {
    const int rank = whom(question);
    answers.push_back(rank == team.rank() ? answer(question) : replies[rank][next[rank]++]);
  }
  return answers;
}

}  // namespace lowstar
