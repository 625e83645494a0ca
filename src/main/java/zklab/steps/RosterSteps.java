package zklab.steps;

import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.util.List;
import zklab.recipes.Roster;
import zklab.steps.world.Client;
import zklab.steps.world.Verdict;
import zklab.steps.world.World;

/** Following a node's children (lab 08). */
public final class RosterSteps {
  private final World world;

  public RosterSteps(World world) {
    this.world = world;
  }

  @When("{client} follows the children of {string}")
  public void follow(Client client, String path) {
    client.run("follow", client.role(Roster.class, path)::follow);
  }

  @Then("{client} sees {int} child/children")
  public void sees(Client client, int count) {
    world.cast().quiet();
    world.eventually(() -> requireSeen(client, count));
    client.note("sees " + count);
  }

  private static void requireSeen(Client client, int count) {
    Verdict.same(
        "children seen", count, client.ask("members", client.role(Roster.class)::members).size());
  }

  @When("a sweep runs a client that follows a group which does not exist yet")
  public void sweep() {
    world.toSweep(
        (cast, promises) -> {
          Client client = cast.add("A");
          follow(client, "/group");
          for (String path : List.of("/group", "/group/one")) {
            cast.stage.tree().create(path, new byte[0]);
            cast.settle();
          }
          if (client.zk().getState().isAlive()) {
            promises.keep(cast, "belief matches the server", () -> requireSeen(client, 1));
          }
        });
  }
}
