#include <atomic>
#include <future>
#include <thread>

#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/videoio.hpp>
#include <poll.h>
#include <unistd.h>

#include "tests/support/scratch_folder.h"
#include "vision/capture/live_camera.h"
#include "vision/capture/open_camera.h"
#include "vision/capture/video_stream.h"

namespace tandem::vision {
namespace {

using namespace std::chrono_literals;

// Pictures are numbered by their grey, in steps that survive compression.
cv::Mat3b Numbered(int number) {
  cv::Mat3b image(48, 64, cv::Vec3b::all(20 * number));
  return image;
}
int NextNumber(Camera& camera) { return cvRound(camera.Capture().colour(0, 0)[1] / 20.0); }

void ExpectFailure(Camera& camera, const std::string& message) {
  EXPECT_THAT([&] { return camera.Capture(); },
              ::testing::ThrowsMessage<std::runtime_error>(::testing::HasSubstr(message)));
}

/// Serves multipart JPEG on loopback, to one client at a time.
class JpegServer {
 public:
  JpegServer() {
    unsetenv("http_proxy");  // FFmpeg would send even loopback there.
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(listener_, reinterpret_cast<sockaddr*>(&address), size), 0);
    listen(listener_, 1);
    getsockname(listener_, reinterpret_cast<sockaddr*>(&address), &size);
    host = "127.0.0.1:" + std::to_string(ntohs(address.sin_port));
    thread_ = std::thread([this] {
      for (int client = 0; (client = accept(listener_, nullptr, nullptr)) >= 0; close(client)) {
        Serve(client);
      }
    });
  }

  ~JpegServer() {
    is_on = false;
    shutdown(listener_, SHUT_RDWR);
    thread_.join();
    close(listener_);
  }

  std::string host;
  std::atomic<int> number = 0;
  std::atomic<bool> is_on = true;

 private:
  void Serve(int client) {
    constexpr int kFramePeriodMs = 66;
    std::string text =
        "HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n";
    pollfd hang_up{client, POLLRDHUP};
    while (is_on && poll(&hang_up, 1, kFramePeriodMs) == 0) {
      std::vector<uchar> jpeg;
      cv::imencode(".jpg", Numbered(number), jpeg);
      text +=
          "--frame\r\nContent-Type: image/jpeg\r\nContent-Length: " + std::to_string(jpeg.size()) +
          "\r\n\r\n" + std::string(jpeg.begin(), jpeg.end()) + "\r\n";
      send(client, text.data(), text.size(), MSG_NOSIGNAL);
      text.clear();
    }
  }

  int listener_ = socket(AF_INET, SOCK_STREAM, 0);
  std::thread thread_;
};

/// Has a queue of stale pictures, numbered 0, before its fresh ones.
class BackedUpStream : public Stream {
 public:
  Arrival Advance() override { return --queued_ >= 0 ? Arrival::kQueued : Arrival::kAwaited; }
  cv::Mat3b Picture() override { return Numbered(queued_ >= 0 ? 0 : 1); }

 private:
  std::int64_t queued_ = 100000;
};

TEST(LiveCamera, ShowsWhatChangedJustBeforeTheCall) {
  JpegServer server;
  // Far more patient than OpenCamera's, which a busy machine can outlast.
  const auto open = [url = "http://" + server.host + "/video"] { return OpenUrl(url, 2min); };
  LiveCamera camera("test", open, 2min);
  for (int number = 1; number < 8; ++number) {
    server.number = number;
    EXPECT_EQ(NextNumber(camera), number);
  }
  EXPECT_EQ(camera.Capture().camera.width, 64);
}

TEST(LiveCamera, ReportsALostSourceWithoutItsPasswordAndOpensItAgain) {
  JpegServer server;
  const auto camera = OpenCamera("http://me:secret@" + server.host, 0, 0);
  EXPECT_EQ(NextNumber(*camera), 0);
  server.is_on = false;
  ExpectFailure(*camera, "the camera at http://" + server.host);
  ExpectFailure(*camera, "cannot be opened");
  server.is_on = true;
  EXPECT_EQ(NextNumber(*camera), 0);
}

TEST(LiveCamera, PassesOverQueuedPictures) {
  LiveCamera camera("test", [] { return std::make_unique<BackedUpStream>(); }, 1h);
  EXPECT_EQ(NextNumber(camera), 1);
}

TEST(LiveCamera, GivesUpOnASourceThatBlocks) {
  std::promise<void> release;
  const auto open = [released = release.get_future().share()] {
    released.wait();
    return std::make_unique<BackedUpStream>();
  };
  LiveCamera camera("test", open, 1ms);
  ExpectFailure(camera, "gave no fresh picture");
}

TEST(FileCamera, PlaysAFolderOrAVideoInOrderAndStaysOnTheLastPicture) {
  const testing::ScratchFolder folder;
  cv::VideoWriter video(folder / "film.avi", cv::CAP_OPENCV_MJPEG,
                        cv::VideoWriter::fourcc('M', 'J', 'P', 'G'), 15, {64, 48});
  for (const int number : {1, 2, 10}) {
    cv::imwrite(folder / (std::to_string(number) + ".png"), Numbered(number));
    video.write(Numbered(number));
  }
  video.release();
  for (const std::string& source : {folder / "", folder / "film.avi"}) {
    const auto camera = OpenCamera(source, 0, 0);
    for (const int number : {1, 2, 10, 10, 10}) EXPECT_EQ(NextNumber(*camera), number) << source;
  }
}

TEST(FileCamera, SaysWhatIsMissingAndTriesAgain) {
  const testing::ScratchFolder folder;
  ExpectFailure(*OpenCamera(folder / "", 0, 0), "holds no images");
  const auto camera = OpenCamera(folder / "late.png", 0, 0);
  ExpectFailure(*camera, "is no file or folder");
  cv::imwrite(folder / "late.png", Numbered(3));
  EXPECT_EQ(NextNumber(*camera), 3);
  EXPECT_EQ(NextNumber(*camera), 3);
}

}  // namespace
}  // namespace tandem::vision
