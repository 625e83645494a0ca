package zklab.steps.world;

import static java.util.Objects.requireNonNull;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import java.io.Closeable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.apache.curator.utils.CloseableUtils;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.ZKClientConfig;
import org.jspecify.annotations.Nullable;
import zklab.kit.Check;
import zklab.kit.Link;
import zklab.kit.util.Threads;
import zklab.recipes.Session;

/** A named process in a scenario: its link, its session, and the implementations that it runs. */
public final class Client {
  private static final int LOG_LINES_KEPT = 100;

  public final String name;
  public final Link link;
  public final Inbox inbox = new Inbox();

  private final Cast cast;
  private final String logTag;
  private final Queue<String> log = new LinkedBlockingQueue<>(LOG_LINES_KEPT);
  private final Map<Class<?>, Object> roles = new ConcurrentHashMap<>();
  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private final List<Closeable> closeWithCurator = new ArrayList<>();
  private final AtomicInteger life = new AtomicInteger();
  private volatile @Nullable ZooKeeper zk;
  private volatile @Nullable CuratorFramework curator;
  private volatile @Nullable Thread eventThread;
  private volatile @Nullable Call awaited;
  private volatile Runnable onDisconnect = () -> {};
  private volatile long lastRequestAt;

  Client(String name, Cast cast) {
    this.name = name;
    this.cast = cast;
    this.link = cast.stage.link(name);
    this.logTag = LogTap.open(this::logged);
  }

  /** The client's handle. A plain one is connected on first use. */
  public ZooKeeper zk() {
    CuratorFramework framework = curator;
    if (framework != null) {
      return ask("getZooKeeper", () -> framework.getZookeeperClient().getZooKeeper());
    }
    if (zk == null) {
      connect(Link.SESSION_TIMEOUT_MS, new ZKClientConfig());
    }
    return requireNonNull(zk);
  }

  public void connect(int timeoutMs, ZKClientConfig config) {
    // This watcher is deaf once its handle is replaced, as a dead process would be.
    int mine = life.get();
    lastRequestAt = System.nanoTime();
    Watcher watcher =
        event -> {
          if (life.get() == mine) {
            hear(event);
          }
        };
    zk = ask("connect", () -> link.connect(timeoutMs, config, watcher));
    inbox.skipTo("SyncConnected");
  }

  /** Takes on a handle that an implementation made. */
  public void use(ZooKeeper handle) {
    link.adopt(handle);
    zk = handle;
  }

  /** For such a handle: notes its events, and passes them to the inbox and the client's roles. */
  public Watcher listener() {
    int mine = life.get();
    return event -> {
      if (life.get() == mine) {
        cast.stage.watcher(name).process(event);
        hear(event);
      }
    };
  }

  private void hear(WatchedEvent event) {
    eventThread = Thread.currentThread();
    try {
      // By the interface: a Session that happens to be its own Watcher has heard this already.
      roles.forEach(
          (type, role) -> {
            if (Watcher.class.isAssignableFrom(type)) {
              ((Watcher) role).process(event);
            }
          });
    } finally {
      inbox.add(event);
      if (event.getState() == KeeperState.Disconnected) {
        onDisconnect.run();
      }
    }
  }

  /** Cuts the connection, and asks the client's code something just after it has been told. */
  public boolean cutAndAsk(BooleanSupplier question) {
    ZooKeeper handle = zk();
    CompletableFuture<Boolean> answer = new CompletableFuture<>();
    // An empty multi never leaves the client: it only queues a callback behind the event.
    onDisconnect =
        () ->
            handle.multi(
                List.of(), (rc, path, ctx, none) -> answer.complete(question.getAsBoolean()), null);
    link.cut();
    cast.stage.await(name + " to hear Disconnected", answer::isDone);
    cast.quiet();
    return answer.join();
  }

  /** The client as a Curator client, started on first use. */
  public CuratorFramework curator() {
    if (curator == null) {
      curator = ask("start", this::startCurator);
      cast.stage.await(name + " to connect", () -> inbox.hasEverHeard("CONNECTED"));
      inbox.skipTo("CONNECTED");
    }
    return curator;
  }

  private CuratorFramework startCurator() {
    CuratorFramework framework =
        CuratorFrameworkFactory.builder()
            .connectString(link.connectString())
            .threadFactory(task -> Threads.daemon("Curator" + logTag, task))
            .retryPolicy(new RetryNTimes(10, 50))
            .build();
    framework
        .getConnectionStateListenable()
        .addListener(
            (source, state) -> {
              note(state.name());
              inbox.add(state.name());
            });
    framework.start();
    return framework;
  }

  /** A recipe that is left running when its Curator client closes recurses until it overflows. */
  public void closeWithCurator(Closeable recipe) {
    closeWithCurator.add(recipe);
  }

  public boolean isCurator() {
    return curator != null;
  }

  /** Forgets the handle and all that was built on it. The next use opens a new session. */
  public void startAfresh() {
    life.incrementAndGet();
    roles.clear();
    inbox.skipAll();
    zk = null;
  }

  /** Makes a call, and again on a new session for as long as it meets SESSIONEXPIRED. */
  public Answer onALiveSession(Supplier<Call> call) {
    Answer answer = call.get().examined().answer();
    if (!answer.result().equals("SESSIONEXPIRED")) {
      return answer;
    }
    startAfresh();
    return onALiveSession(call);
  }

  /** After a crash: nothing of the process runs on, and nothing of it reaches the server. */
  public void die() {
    ZooKeeper handle = zk;
    startAfresh();
    awaited = null;
    calls.forEach(call -> call.examined().interrupt());
    if (handle != null) {
      ask(
          "crash",
          () -> {
            Thread.currentThread().interrupt(); // so that close() does not wait for a server
            handle.close();
            return handle;
          });
    }
  }

  public Duration timeout() {
    return Duration.ofMillis(zk().getSessionTimeout());
  }

  /** Whether the event thread is waiting inside a callback or a watcher. */
  public boolean isInACallback() {
    Thread thread = eventThread;
    return thread != null
        && thread.getState() == Thread.State.WAITING
        && !Threads.ownFrames(thread.getStackTrace(), 1).isEmpty();
  }

  /** Closes the session as an orderly process would, and waits for the client's threads. */
  public void close() {
    CuratorFramework framework = curator;
    Object session = roles.get(Session.class);
    ZooKeeper handle = zk();
    run(
        "close",
        () -> {
          if (framework != null) {
            framework.close();
          } else if (session instanceof Session own) {
            own.close();
          } else {
            handle.close(10_000);
          }
        });
  }

  /**
   * The client's implementation of an interface, made on first use. Its constructor can ask for a
   * ZooKeeper or a CuratorFramework, and for the other arguments, in their order.
   */
  public <T> T role(Class<T> type, Object... arguments) {
    if (!hasRole(type)) {
      roles.put(type, make(type, arguments));
    }
    return type.cast(requireNonNull(roles.get(type)));
  }

  public boolean hasRole(Class<?> type) {
    return roles.containsKey(type);
  }

  /** Like {@link #role}, but makes a new one each time. */
  public <T> T make(Class<T> type, Object... arguments) {
    List<Object> unused = new ArrayList<>(List.of(arguments));
    return ask("constructor", () -> cast.choices.make(type, wanted -> argument(wanted, unused)));
  }

  private @Nullable Object argument(Class<?> wanted, List<Object> unused) {
    if (wanted == ZooKeeper.class) {
      return zk();
    }
    if (wanted == CuratorFramework.class) {
      return curator();
    }
    Class<?> boxed = wanted == int.class ? Integer.class : wanted;
    Object value = unused.stream().filter(boxed::isInstance).findFirst().orElse(null);
    unused.remove(value);
    return value;
  }

  /** Starts a call that may go on for long. */
  public Call start(String what, Check work) {
    return startAsync(
        what,
        reply -> {
          work.run();
          reply.accept(Answer.OK);
        });
  }

  public Call startAsync(String what, Call.Action action) {
    requireNoSurprise();
    Call call = new Call(threadName(), what, this::note, action);
    calls.add(call);
    return call;
  }

  /** Makes a call, and waits until it has returned or a fault holds it up, and all is quiet. */
  public Call run(String what, Check work) {
    return await(start(what, work));
  }

  public Call runAsync(String what, Call.Action action) {
    lastRequestAt = System.nanoTime();
    return await(startAsync(what, action));
  }

  private Call await(Call call) {
    awaited = call;
    cast.quiet();
    return call;
  }

  void awaitCall() {
    Call call = awaited;
    if (call != null) {
      cast.awaitReturn(this, call, link::isBlocked);
    }
  }

  /** Asks the client's code something that it should answer at once. */
  public <T> T ask(String what, Callable<T> question) {
    CompletableFuture<T> value = new CompletableFuture<>();
    Call call = new Call(threadName(), what, this::note, reply -> value.complete(question.call()));
    try {
      cast.awaitReturn(this, call, () -> false);
    } finally {
      call.interrupt();
    }
    call.requireNoSurprise(name);
    return value.join();
  }

  boolean isIdle() {
    return curator == null && calls.stream().allMatch(Call::hasReturned);
  }

  public Call lastCall() {
    if (calls.isEmpty()) {
      throw new Verdict(name + " has made no call yet.");
    }
    return calls.get(calls.size() - 1);
  }

  /** A moment before the server last heard from the client, as System.nanoTime gives it. */
  public long lastRequestAt() {
    return lastRequestAt;
  }

  void requireNoSurprise() {
    calls.forEach(call -> call.requireNoSurprise(name));
  }

  /** A sweep finds a stuck trial's threads by the start of their names. */
  private String threadName() {
    return Thread.currentThread().getName().replaceAll("<client.*", "") + logTag;
  }

  public void note(String text) {
    cast.stage.note(name, text);
  }

  public List<String> log() {
    return List.copyOf(log);
  }

  private void logged(ILoggingEvent event) {
    log.offer(event.getFormattedMessage());
    IThrowableProxy thrown = event.getThrowableProxy();
    if (event.getLevel() == Level.ERROR && thrown != null) { // ZooKeeper logs it, and goes on
      note("a callback threw " + thrown.getClassName() + ": " + thrown.getMessage());
    }
  }

  /** Stops the client's threads. Its plain handles are closed by the stage. */
  void stop(boolean mayBeStalled) {
    calls.forEach(Call::interrupt);
    Thread events = eventThread;
    if (mayBeStalled && events != null) {
      events.interrupt();
    }
    if (curator != null) {
      link.heal();
      closeWithCurator.forEach(CloseableUtils::closeQuietly);
      curator.close();
    }
    LogTap.close(logTag);
  }
}
