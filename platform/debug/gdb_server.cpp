#include "platform/debug/gdb_server.h"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <deque>
#include <stdexcept>
#include <utility>

#include "platform/debug/gdb_packets.h"
#include "platform/support/interrupts.h"

namespace cryptovp::gdb {

namespace asio = boost::asio;
using asio::ip::tcp;

namespace {

bool is_readable(int descriptor, int wait_ms) {
    pollfd request{descriptor, POLLIN, 0};
    return ::poll(&request, 1, wait_ms) > 0;
}

// False if this process is interrupted first.
bool wait_until_readable(int descriptor) {
    constexpr int interval_ms = 100;
    while (!is_interrupted()) {
        if (is_readable(descriptor, interval_ms)) return true;
    }
    return false;
}

}  // namespace

class Server::Connection {
public:
    explicit Connection(std::uint16_t port) {
        try {
            acceptor_ = tcp::acceptor(context_, {asio::ip::address_v4::loopback(), port});
        } catch (const boost::system::system_error& failure) {
            throw std::runtime_error(fmt::format("--gdb {}: {}; choose another port, or 0 for any",
                                                 port, failure.code().message()));
        }
        port_ = acceptor_.local_endpoint().port();
    }

    explicit Connection(const Handover& handover) {
        acceptor_.assign(tcp::v4(), handover.listener);
        socket_.assign(tcp::v4(), handover.socket);
        port_ = acceptor_.local_endpoint().port();
    }

    Handover hand_over() {
        return {::dup(acceptor_.native_handle()), ::dup(socket_.native_handle())};
    }

    std::uint16_t port() const { return port_; }
    bool is_open() const { return socket_.is_open(); }

    bool accept(bool waits) {
        const int listener = acceptor_.native_handle();
        if (!(waits ? wait_until_readable(listener) : is_readable(listener, 0))) return false;
        boost::system::error_code ignored;
        acceptor_.accept(socket_, ignored);
        socket_.set_option(tcp::no_delay(true), ignored);
        reader_ = {};
        packets_.clear();
        return is_open();
    }

    void send(std::string_view bytes) {
        boost::system::error_code error;
        asio::write(socket_, asio::buffer(bytes.data(), bytes.size()), error);
        if (error) close();
    }

    void reply(std::string_view text) {
        last_frame_ = frame(text);
        send(last_frame_);
    }

    void reply_again() { send(last_frame_); }

    std::optional<Packet> next_packet(bool waits) {
        while (packets_.empty() && is_open()) {
            const int descriptor = socket_.native_handle();
            if (!(waits ? wait_until_readable(descriptor) : is_readable(descriptor, 0))) break;
            receive();
        }
        if (packets_.empty()) return std::nullopt;
        Packet packet = std::move(packets_.front());
        packets_.pop_front();
        return packet;
    }

    void close() {
        boost::system::error_code ignored;
        socket_.close(ignored);
    }

private:
    void receive() {
        std::array<char, 4096> bytes{};
        boost::system::error_code error;
        const std::size_t size = socket_.read_some(asio::buffer(bytes), error);
        if (error) close();
        for (const char byte : std::string_view(bytes.data(), size)) {
            if (std::optional<Packet> packet = reader_.take(byte)) packets_.push_back(*packet);
        }
    }

    asio::io_context context_;
    tcp::acceptor acceptor_{context_};
    tcp::socket socket_{context_};
    std::uint16_t port_ = 0;
    PacketReader reader_;
    std::deque<Packet> packets_;
    std::string last_frame_;
};

Server::Server(Target& target, std::uint16_t port, const std::optional<Handover>& handover)
    : connection_(handover ? std::make_unique<Connection>(*handover)
                           : std::make_unique<Connection>(port)),
      session_(target),
      awaits_stop_(handover.has_value()) {
    if (handover) session_.terms = {handover->acknowledges, true};
}

Server::~Server() = default;

std::uint16_t Server::port() const {
    return connection_->port();
}

bool Server::is_connected() const {
    return connection_->is_open();
}

bool Server::accept(bool waits) {
    if (!connection_->accept(waits)) return false;
    session_.terms = {};
    return true;
}

std::optional<Resume> Server::answer_until_resumed() {
    while (const std::optional<Packet> packet = connection_->next_packet(true)) {
        if (packet->kind == Packet::Kind::resend) connection_->reply_again();
        if (packet->kind == Packet::Kind::damaged) connection_->send("-");
        if (packet->kind != Packet::Kind::command) continue;
        if (session_.terms.acknowledges) connection_->send("+");
        const Answer answer = session_.answer(packet->text);
        if (answer.reply) connection_->reply(*answer.reply);
        if (!answer.resume) continue;
        const bool is_last = answer.resume == Resume::kill && !session_.terms.is_extended;
        if (answer.resume == Resume::detach || is_last) connection_->close();
        awaits_stop_ = answer.resume == Resume::run || answer.resume == Resume::step;
        wants_restart_ = answer.resume == Resume::restart;
        return answer.resume;
    }
    return std::nullopt;
}

Resume Server::serve(const Stop& stop) {
    const std::string stop_reply = session_.stopped(stop);
    if (std::exchange(awaits_stop_, false)) {
        if (!is_connected()) return Resume::detach;
        connection_->reply(stop_reply);
    } else if (!is_connected()) {
        accept(true);
    }
    return answer_until_resumed().value_or(is_interrupted() ? Resume::kill : Resume::disconnect);
}

bool Server::wants_halt() {
    if (!awaits_stop_) return !is_connected() && accept(false);
    while (const std::optional<Packet> packet = connection_->next_packet(false)) {
        if (packet->kind == Packet::Kind::interrupt) return true;
    }
    return !is_connected();
}

void Server::report_exit(int status) {
    const std::string reply = session_.exited(status);
    if (is_connected() && std::exchange(awaits_stop_, false)) connection_->reply(reply);
}

std::optional<Handover> Server::await_restart() {
    while (session_.terms.is_extended && !wants_restart_ && answer_until_resumed()) {
        if (std::exchange(awaits_stop_, false)) connection_->reply(session_.stop_reply());
    }
    if (!wants_restart_) return std::nullopt;
    Handover handover = connection_->hand_over();
    handover.acknowledges = session_.terms.acknowledges;
    handover.arguments = session_.arguments();
    return handover;
}

}  // namespace cryptovp::gdb
